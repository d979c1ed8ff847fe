# Draws the 1080p column of the first table in docs/performance.md as an SVG bar chart.
BEGIN { FS = " *\\| *"; left = 170; unit = 28; pitch = 22 }

NF == 10 && $6 ~ /x$/ {
    gsub("`", "", $2)
    y = 40 + pitch * rows++
    bars = bars sprintf("<text x='%d' y='%d' text-anchor='end'>%s</text>", left - 8, y + 13, $2)
    bars = bars sprintf("<rect x='%d' y='%d' width='%d' height='16' fill='#3fb57a'/>", left, y, unit * $6)
    bars = bars sprintf("<text x='%d' y='%d'>%s %s</text>\n", left + unit * $6 + 6, y + 13, $6, $4)
}

END {
    height = 50 + pitch * rows
    printf "<svg xmlns='http://www.w3.org/2000/svg' width='760' height='%d' ", height
    print "font-family='sans-serif' font-size='13' fill='#dde5e2'>"
    print "<rect width='100%' height='100%' rx='8' fill='#10171a'/>"
    printf "<text x='%d' y='24'>Speed at 1080p; the line is the fastest peer</text>\n%s", left, bars
    printf "<path d='M%d 34V%d' stroke='#dde5e2'/>\n</svg>\n", left + unit, height - 10
}
