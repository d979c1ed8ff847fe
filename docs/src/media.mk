# `make media` generates the README's screenshot and clip, the panel screenshot and the speed chart.
.PHONY: media
media: $(PROGRAM)
	rm -rf $(BUILD)/media && install -D docs/src/media.lua $(BUILD)/media/media_test.lua
	$(PROGRAM) test --update $(BUILD)/media >/dev/null
	ffmpeg -v error -y -i $(BUILD)/media/media_test/screenshot.png -pix_fmt yuvj444p -q:v 2 -bitexact docs/images/screenshot.jpg
	ffmpeg -v error -y -framerate 15 -i $(BUILD)/media/media_test/clip%03d.png -quality 70 -loop 0 docs/images/toggles.webp
	xvfb-run -a -s '-screen 0 1280x720x24' docs/src/capture-panel $(PROGRAM) $(BUILD)/media
	awk -f docs/src/chart.awk docs/performance.md >docs/images/speed.svg
