---@meta
-- Written by `make annotations`.

---Subtractive grain, which never brightens
---@class fx.pass.film_grain: fx.Pass
---@field amount number # How much the darkest grain takes away (0 to 1; 0.15 by default)
---@field tint fx.Color # Which channels the grain takes from
---@field border integer # Texels that the grain can jump; 0 holds it still (0 to 1024; 100 by default)
---@field rate number # Jumps a second (0 to 240; 60 by default)
---@field texture string|"static" # An image of static; a color one works per channel

---@class fx.values.film_grain: fx.Values
---@field amount? number # How much the darkest grain takes away (0 to 1; 0.15 by default)
---@field tint? fx.Color # Which channels the grain takes from
---@field border? integer # Texels that the grain can jump; 0 holds it still (0 to 1024; 100 by default)
---@field rate? number # Jumps a second (0 to 240; 60 by default)
---@field texture? string|"static" # An image of static; a color one works per channel

---A jammed signal: every pixel comes from somewhere near by
---@class fx.pass.noise_distortion: fx.Pass
---@field amount number # The largest shift, as a fraction of the frame (0 to 0.5; 0.01 by default)
---@field seed number # Low values give bands, high values give static (1 to 10000; 1337 by default)

---@class fx.values.noise_distortion: fx.Values
---@field amount? number # The largest shift, as a fraction of the frame (0 to 0.5; 0.01 by default)
---@field seed? number # Low values give bands, high values give static (1 to 10000; 1337 by default)

---An image intensifier: amplified, tinted and noisy, through an eyepiece
---@class fx.pass.night_vision: fx.Pass
---@field amplify number # Gain in the dark (1 to 32; 4 by default)
---@field threshold number # Brightness below which the hard gain applies (0 to 1; 0.2 by default)
---@field tint fx.Color # Color of the phosphor
---@field jitter number # How far the noise shifts pixels, as a fraction of the frame (0 to 0.1; 0.005 by default)
---@field noise number # How much noise is added (0 to 1; 0.02 by default)
---@field noise_scale number # Repeats of the noise across the frame (0 to 32; 3.5 by default)
---@field texture string|"noise" # An image of noise, which wraps
---@field soft number # From the hard threshold to a gain that eases off towards white (0 to 1; 0 by default)
---@field mono number # From amplifying each channel to amplifying brightness (0 to 1; 0 by default)
---@field burn number # How far highlights lose the tint and burn to white (0 to 1; 0 by default)
---@field mask string|"binoculars"|"scope"|"goggles"|"none" # The eyepiece, or an image whose red channel is stretched over the frame
---@field softness number # Width of a built-in mask's edge, as a fraction of the frame's height (0 to 0.5; 0.04 by default)

---@class fx.values.night_vision: fx.Values
---@field amplify? number # Gain in the dark (1 to 32; 4 by default)
---@field threshold? number # Brightness below which the hard gain applies (0 to 1; 0.2 by default)
---@field tint? fx.Color # Color of the phosphor
---@field jitter? number # How far the noise shifts pixels, as a fraction of the frame (0 to 0.1; 0.005 by default)
---@field noise? number # How much noise is added (0 to 1; 0.02 by default)
---@field noise_scale? number # Repeats of the noise across the frame (0 to 32; 3.5 by default)
---@field texture? string|"noise" # An image of noise, which wraps
---@field soft? number # From the hard threshold to a gain that eases off towards white (0 to 1; 0 by default)
---@field mono? number # From amplifying each channel to amplifying brightness (0 to 1; 0 by default)
---@field burn? number # How far highlights lose the tint and burn to white (0 to 1; 0 by default)
---@field mask? string|"binoculars"|"scope"|"goggles"|"none" # The eyepiece, or an image whose red channel is stretched over the frame
---@field softness? number # Width of a built-in mask's edge, as a fraction of the frame's height (0 to 0.5; 0.04 by default)

---Looks through an eyepiece
---@class fx.pass.mask: fx.Pass
---@field mask string|"binoculars"|"scope"|"goggles"|"none" # The eyepiece, or an image whose red channel is stretched over the frame
---@field softness number # Width of a built-in mask's edge, as a fraction of the frame's height (0 to 0.5; 0.04 by default)

---@class fx.values.mask: fx.Values
---@field mask? string|"binoculars"|"scope"|"goggles"|"none" # The eyepiece, or an image whose red channel is stretched over the frame
---@field softness? number # Width of a built-in mask's edge, as a fraction of the frame's height (0 to 0.5; 0.04 by default)

---A thermal camera: shows heat instead of light
---@class fx.pass.thermal: fx.Pass
---@field palette "ironbow"|"white_hot"|"black_hot" # How heat is colored
---@field gain number # Scales the heat (0 to 8; 1 by default)
---@field detail number # Fraction of visible brightness mixed in, so that cold things keep an outline (0 to 1; 0.1 by default)

---@class fx.values.thermal: fx.Values
---@field palette? "ironbow"|"white_hot"|"black_hot" # How heat is colored
---@field gain? number # Scales the heat (0 to 8; 1 by default)
---@field detail? number # Fraction of visible brightness mixed in, so that cold things keep an outline (0 to 1; 0.1 by default)

---Meters the frame and adapts to it, as an eye or a camera does
---@class fx.pass.auto_gain: fx.Pass
---@field target number # The mean brightness that it aims for (0.01 to 1; 0.35 by default)
---@field min_gain number # The least gain (0.01 to 1; 0.25 by default)
---@field max_gain number # The most gain (1 to 32; 8 by default)
---@field rise number # Seconds to recover two thirds of the way in the dark (0 to 30; 1.5 by default)
---@field fall number # Seconds to drop two thirds of the way under a bright light (0 to 30; 0.15 by default)
---@field noise number # Noise and sparkle at the most gain; they fall with it (0 to 1; 0 by default)

---@class fx.values.auto_gain: fx.Values
---@field target? number # The mean brightness that it aims for (0.01 to 1; 0.35 by default)
---@field min_gain? number # The least gain (0.01 to 1; 0.25 by default)
---@field max_gain? number # The most gain (1 to 32; 8 by default)
---@field rise? number # Seconds to recover two thirds of the way in the dark (0 to 30; 1.5 by default)
---@field fall? number # Seconds to drop two thirds of the way under a bright light (0 to 30; 0.15 by default)
---@field noise? number # Noise and sparkle at the most gain; they fall with it (0 to 1; 0 by default)

---Phosphor persistence: bright things leave a fading trail
---@class fx.pass.trails: fx.Pass
---@field half_life number # Seconds for a trail to fade by half; it is gone after eight times that (0 to 10; 0.15 by default)

---@class fx.values.trails: fx.Values
---@field half_life? number # Seconds for a trail to fade by half; it is gone after eight times that (0 to 10; 0.15 by default)

---A Gaussian blur, as quick wide as narrow
---@class fx.pass.blur: fx.Pass
---@field sigma number # Standard deviation, in pixels (0 to 128; 4 by default)

---@class fx.values.blur: fx.Values
---@field sigma? number # Standard deviation, in pixels (0 to 128; 4 by default)

---The mean of a square about each pixel
---@class fx.pass.box_blur: fx.Pass
---@field radius number # Pixels to either side (0 to 128; 4 by default)

---@class fx.values.box_blur: fx.Values
---@field radius? number # Pixels to either side (0 to 128; 4 by default)

---Streaks towards a point, as in a fast zoom
---@class fx.pass.radial_blur: fx.Pass
---@field amount number # Length of a streak, as a fraction of its way to the center (0 to 1; 0.2 by default)
---@field samples integer # Samples along a streak; the cost grows with them (2 to 64; 16 by default)
---@field center number[] # Where the streaks point

---@class fx.values.radial_blur: fx.Values
---@field amount? number # Length of a streak, as a fraction of its way to the center (0 to 1; 0.2 by default)
---@field samples? integer # Samples along a streak; the cost grows with them (2 to 64; 16 by default)
---@field center? number[] # Where the streaks point

---A round halo about whatever glows
---@class fx.pass.bloom: fx.Pass
---@field intensity number # How much light is added (0 to 8; 1 by default)
---@field threshold number # The glow at which a pixel gives half its light (0 to 1; 0.6 by default)
---@field knee number # How far to either side of the threshold it fades in (0 to 1; 0.2 by default)
---@field radius number # Standard deviation of the halo, in pixels (1 to 256; 32 by default)
---@field core number # Fraction of the light in a tighter halo, a quarter as wide (0 to 1; 0.4 by default)

---@class fx.values.bloom: fx.Values
---@field intensity? number # How much light is added (0 to 8; 1 by default)
---@field threshold? number # The glow at which a pixel gives half its light (0 to 1; 0.6 by default)
---@field knee? number # How far to either side of the threshold it fades in (0 to 1; 0.2 by default)
---@field radius? number # Standard deviation of the halo, in pixels (1 to 256; 32 by default)
---@field core? number # Fraction of the light in a tighter halo, a quarter as wide (0 to 1; 0.4 by default)

---Rays that spread from whatever glows
---@class fx.pass.light_shafts: fx.Pass
---@field intensity number # How much light is added (0 to 8; 1 by default)
---@field threshold number # The glow at which a pixel gives half its light (0 to 1; 0.6 by default)
---@field length number # How far a pixel looks towards the center for light (0 to 1; 0.7 by default)
---@field center number[] # Where the shafts spread from
---@field tint fx.Color # Color of the air

---@class fx.values.light_shafts: fx.Values
---@field intensity? number # How much light is added (0 to 8; 1 by default)
---@field threshold? number # The glow at which a pixel gives half its light (0 to 1; 0.6 by default)
---@field length? number # How far a pixel looks towards the center for light (0 to 1; 0.7 by default)
---@field center? number[] # Where the shafts spread from
---@field tint? fx.Color # Color of the air

---Blurs what is nearer or further than the focus
---@class fx.pass.depth_of_field: fx.Pass
---@field sigma number # Blur of what is far out of focus, in pixels (0 to 64; 6 by default)
---@field focus number # The distance that is sharp, in meters (0.1 to 256; 3 by default)
---@field range number # How deep the focus is: the blur is full where |1 - focus / depth| reaches this (0.01 to 4; 0.6 by default)
---@field autofocus boolean # Focus on what is at the center of the frame

---@class fx.values.depth_of_field: fx.Values
---@field sigma? number # Blur of what is far out of focus, in pixels (0 to 64; 6 by default)
---@field focus? number # The distance that is sharp, in meters (0.1 to 256; 3 by default)
---@field range? number # How deep the focus is: the blur is full where |1 - focus / depth| reaches this (0.01 to 4; 0.6 by default)
---@field autofocus? boolean # Focus on what is at the center of the frame

---Fades the distance into a color
---@class fx.pass.fog: fx.Pass
---@field density number # Fraction of the light that each meter takes (0 to 2; 0.06 by default)
---@field start number # Meters of clear air (0 to 256; 0 by default)
---@field color fx.Color # Color of the fog

---@class fx.values.fog: fx.Values
---@field density? number # Fraction of the light that each meter takes (0 to 2; 0.06 by default)
---@field start? number # Meters of clear air (0 to 256; 0 by default)
---@field color? fx.Color # Color of the fog

---Slow waves, as through water or hot air
---@class fx.pass.wiggle: fx.Pass
---@field amount number # Height of a wave, as a fraction of the frame (0 to 0.5; 0.01 by default)
---@field frequency number # Radians across the frame (0 to 200; 10 by default)
---@field speed number # Radians a second (-50 to 50; 1 by default)

---@class fx.values.wiggle: fx.Values
---@field amount? number # Height of a wave, as a fraction of the frame (0 to 0.5; 0.01 by default)
---@field frequency? number # Radians across the frame (0 to 200; 10 by default)
---@field speed? number # Radians a second (-50 to 50; 1 by default)

---Bends straight lines, as a wide lens does
---@class fx.pass.lens_distortion: fx.Pass
---@field amount number # Positive is a barrel, negative a pincushion (-1 to 2; 0.2 by default)
---@field fit boolean # Zoom so that the corners stay in the corners
---@field rim_blur number # Pixels that samples scatter at the corners, which reads as blur under grain (0 to 32; 0 by default)

---@class fx.values.lens_distortion: fx.Values
---@field amount? number # Positive is a barrel, negative a pincushion (-1 to 2; 0.2 by default)
---@field fit? boolean # Zoom so that the corners stay in the corners
---@field rim_blur? number # Pixels that samples scatter at the corners, which reads as blur under grain (0 to 32; 0 by default)

---Red and blue fringes that grow towards the edges
---@class fx.pass.chromatic_aberration: fx.Pass
---@field amount number # How far red and blue part, as a fraction of the way from the center (-0.2 to 0.2; 0.01 by default)

---@class fx.values.chromatic_aberration: fx.Values
---@field amount? number # How far red and blue part, as a fraction of the way from the center (-0.2 to 0.2; 0.01 by default)

---A ring that bends the image as it passes
---@class fx.pass.shockwave: fx.Pass
---@field amount number # The largest shift, in frame heights (-0.5 to 0.5; 0.025 by default)
---@field radius number # Of the ring, in frame heights; tween it to send the wave out (0 to 3; 0.3 by default)
---@field width number # How far the ring reaches to either side, in frame heights (0.001 to 1; 0.12 by default)
---@field center number[] # Where the wave started

---@class fx.values.shockwave: fx.Values
---@field amount? number # The largest shift, in frame heights (-0.5 to 0.5; 0.025 by default)
---@field radius? number # Of the ring, in frame heights; tween it to send the wave out (0 to 3; 0.3 by default)
---@field width? number # How far the ring reaches to either side, in frame heights (0.001 to 1; 0.12 by default)
---@field center? number[] # Where the wave started

---Darkens the corners
---@class fx.pass.vignette: fx.Pass
---@field amount number # Strength at the outer distance and beyond (0 to 1; 0.5 by default)
---@field inner number # Where it starts; the sides are at 0.5 and the corners at 0.71 (0 to 1; 0.3 by default)
---@field outer number # Where it is full (0 to 2; 0.8 by default)
---@field color fx.Color # What the corners fade to

---@class fx.values.vignette: fx.Values
---@field amount? number # Strength at the outer distance and beyond (0 to 1; 0.5 by default)
---@field inner? number # Where it starts; the sides are at 0.5 and the corners at 0.71 (0 to 1; 0.3 by default)
---@field outer? number # Where it is full (0 to 2; 0.8 by default)
---@field color? fx.Color # What the corners fade to

---Exposure, contrast and color; neutral until a value changes
---@class fx.pass.color_grade: fx.Pass
---@field exposure number # Stops: each doubles the stored values (-5 to 5; 0 by default)
---@field temperature number # From cool to warm (-1 to 1; 0 by default)
---@field contrast number # Slope about mid-gray (0 to 4; 1 by default)
---@field lift fx.Color # What black becomes
---@field gain fx.Color # What white becomes
---@field gamma fx.Color # Above 1 brightens the mid-tones
---@field hue number # Degrees round the color wheel; 120 turns red towards green (-180 to 180; 0 by default)
---@field saturation number # 0 is gray (0 to 4; 1 by default)

---@class fx.values.color_grade: fx.Values
---@field exposure? number # Stops: each doubles the stored values (-5 to 5; 0 by default)
---@field temperature? number # From cool to warm (-1 to 1; 0 by default)
---@field contrast? number # Slope about mid-gray (0 to 4; 1 by default)
---@field lift? fx.Color # What black becomes
---@field gain? fx.Color # What white becomes
---@field gamma? fx.Color # Above 1 brightens the mid-tones
---@field hue? number # Degrees round the color wheel; 120 turns red towards green (-180 to 180; 0 by default)
---@field saturation? number # 0 is gray (0 to 4; 1 by default)

---A color look-up table, interpolated tetrahedrally; neutral without a file
---@class fx.pass.lut: fx.Pass
---@field file string|"neutral" # A .cube or .3dl file, or a strip, atlas, Hald or tiled image
---@field layout "auto"|"strip"|"hald"|"tiles"|"strip_up" # How to read an image; strip_up has green rising from the bottom

---@class fx.values.lut: fx.Values
---@field file? string|"neutral" # A .cube or .3dl file, or a strip, atlas, Hald or tiled image
---@field layout? "auto"|"strip"|"hald"|"tiles"|"strip_up" # How to read an image; strip_up has green rising from the bottom

---Lays a color or an image over the frame
---@class fx.pass.blend: fx.Pass
---@field amount number # Strength (0 to 1; 1 by default)
---@field mode "multiply"|"add"|"subtract"|"screen"|"overlay"|"darken"|"lighten"|"normal" # How the layer meets the frame
---@field color fx.Color # The layer, when there is no texture
---@field texture string|"none" # An image, stretched over the frame

---@class fx.values.blend: fx.Values
---@field amount? number # Strength (0 to 1; 1 by default)
---@field mode? "multiply"|"add"|"subtract"|"screen"|"overlay"|"darken"|"lighten"|"normal" # How the layer meets the frame
---@field color? fx.Color # The layer, when there is no texture
---@field texture? string|"none" # An image, stretched over the frame

---Brightness without color
---@class fx.pass.grayscale: fx.Pass
---@field amount number # How much of the color goes (0 to 1; 1 by default)

---@class fx.values.grayscale: fx.Values
---@field amount? number # How much of the color goes (0 to 1; 1 by default)

---The brown of an old print
---@class fx.pass.sepia: fx.Pass
---@field amount number # How far towards brown (0 to 1; 1 by default)

---@class fx.values.sepia: fx.Values
---@field amount? number # How far towards brown (0 to 1; 1 by default)

---A photographic negative
---@class fx.pass.invert: fx.Pass
---@field amount number # How far towards the negative (0 to 1; 1 by default)

---@class fx.values.invert: fx.Values
---@field amount? number # How far towards the negative (0 to 1; 1 by default)

---Flat bands of color
---@class fx.pass.posterize: fx.Pass
---@field levels integer # Levels in each channel; 256 is a copy (2 to 256; 5 by default)

---@class fx.values.posterize: fx.Values
---@field levels? integer # Levels in each channel; 256 is a copy (2 to 256; 5 by default)

---Ordered dither down to a small palette
---@class fx.pass.dither: fx.Pass
---@field palette "rgb"|"gray"|"handheld"|"amber"|"duotone" # Levels in each channel, or shades between two colors
---@field levels integer # Levels in a channel, or shades (2 to 256; 4 by default)
---@field spread number # 1 keeps the mean; less leaves flat areas (0 to 1; 1 by default)
---@field size number # Side of a dot in pixels, to match pixelate; 0 is one real pixel (0 to 64; 0 by default)
---@field dark fx.Color # The darkest shade of duotone
---@field light fx.Color # The lightest shade of duotone

---@class fx.values.dither: fx.Values
---@field palette? "rgb"|"gray"|"handheld"|"amber"|"duotone" # Levels in each channel, or shades between two colors
---@field levels? integer # Levels in a channel, or shades (2 to 256; 4 by default)
---@field spread? number # 1 keeps the mean; less leaves flat areas (0 to 1; 1 by default)
---@field size? number # Side of a dot in pixels, to match pixelate; 0 is one real pixel (0 to 64; 0 by default)
---@field dark? fx.Color # The darkest shade of duotone
---@field light? fx.Color # The lightest shade of duotone

---Square blocks, each the mean of what it covers
---@class fx.pass.pixelate: fx.Pass
---@field size number # Side of a block, in pixels (0 to 256; 16 by default)

---@class fx.values.pixelate: fx.Values
---@field size? number # Side of a block, in pixels (0 to 256; 16 by default)

---Lifts fine detail, with a 3x3 kernel
---@class fx.pass.sharpen: fx.Pass
---@field amount number # How much of the difference from the four neighbors is added (0 to 7; 1 by default)

---@class fx.values.sharpen: fx.Values
---@field amount? number # How much of the difference from the four neighbors is added (0 to 7; 1 by default)

---Outlines: the length of each channel's Sobel gradient
---@class fx.pass.edges: fx.Pass
---@field gain number # Scales the gradient (0.05 to 16; 1 by default)

---@class fx.values.edges: fx.Values
---@field gain? number # Scales the gradient (0.05 to 16; 1 by default)

---Smooths jagged edges and leaves the rest alone
---@class fx.pass.fxaa: fx.Pass
---@field amount number # Strength (0 to 1; 1 by default)
---@field threshold number # The least contrast that is an edge, as a fraction of its bright side (0.01 to 1; 0.125 by default)
---@field reach number # The longest blur along an edge, in real pixels (1 to 16; 8 by default)

---@class fx.values.fxaa: fx.Values
---@field amount? number # Strength (0 to 1; 1 by default)
---@field threshold? number # The least contrast that is an edge, as a fraction of its bright side (0.01 to 1; 0.125 by default)
---@field reach? number # The longest blur along an edge, in real pixels (1 to 16; 8 by default)

---A cathode-ray tube: curved glass, scanlines and phosphor stripes
---@class fx.pass.crt: fx.Pass
---@field amount number # Scales all of the others (0 to 1; 1 by default)
---@field curvature number # How far the glass bulges (0 to 1; 0.2 by default)
---@field scanlines number # Depth of the gaps between lines (0 to 1; 0.6 by default)
---@field lines number # Lines down the screen; they fade out where the frame is too small to show them (20 to 1080; 180 by default)
---@field grille number # Strength of the red, green and blue stripes (0 to 1; 0.35 by default)

---@class fx.values.crt: fx.Values
---@field amount? number # Scales all of the others (0 to 1; 1 by default)
---@field curvature? number # How far the glass bulges (0 to 1; 0.2 by default)
---@field scanlines? number # Depth of the gaps between lines (0 to 1; 0.6 by default)
---@field lines? number # Lines down the screen; they fade out where the frame is too small to show them (20 to 1080; 180 by default)
---@field grille? number # Strength of the red, green and blue stripes (0 to 1; 0.35 by default)

---Worn videotape: bleeding color, wobble and a tracking band
---@class fx.pass.vhs: fx.Pass
---@field amount number # Scales all of the others (0 to 1; 1 by default)
---@field bleed number # Pixels that color smears to the right (0 to 128; 24 by default)
---@field wobble number # Pixels that lines wander sideways (0 to 64; 3 by default)
---@field noise number # Streaky tape noise (0 to 1; 0.06 by default)
---@field tracking number # Strength of the band that rolls down the image (0 to 1; 0.5 by default)

---@class fx.values.vhs: fx.Values
---@field amount? number # Scales all of the others (0 to 1; 1 by default)
---@field bleed? number # Pixels that color smears to the right (0 to 128; 24 by default)
---@field wobble? number # Pixels that lines wander sideways (0 to 64; 3 by default)
---@field noise? number # Streaky tape noise (0 to 1; 0.06 by default)
---@field tracking? number # Strength of the band that rolls down the image (0 to 1; 0.5 by default)

---A broken digital signal: torn strips, split channels and scrambled blocks
---@class fx.pass.glitch: fx.Pass
---@field amount number # Fraction of the frame that tears (0 to 1; 0.4 by default)
---@field rate number # New tears a second (0 to 120; 12 by default)
---@field shift number # How far a strip can slip, as a fraction of the frame (0 to 0.5; 0.06 by default)
---@field split number # Pixels that red and blue can part in a strip (0 to 128; 14 by default)
---@field blocks number # Fraction of a torn strip whose colors are scrambled (0 to 1; 0.1 by default)

---@class fx.values.glitch: fx.Values
---@field amount? number # Fraction of the frame that tears (0 to 1; 0.4 by default)
---@field rate? number # New tears a second (0 to 120; 12 by default)
---@field shift? number # How far a strip can slip, as a fraction of the frame (0 to 0.5; 0.06 by default)
---@field split? number # Pixels that red and blue can part in a strip (0 to 128; 14 by default)
---@field blocks? number # Fraction of a torn strip whose colors are scrambled (0 to 1; 0.1 by default)

---The image as characters on a terminal
---@class fx.pass.ascii: fx.Pass
---@field amount number # From the image to the text (0 to 1; 1 by default)
---@field background number # Light behind the characters (0 to 1; 0.25 by default)
---@field color number # From one color of text to the image's (0 to 1; 1 by default)
---@field edges number # How readily strokes follow edges (0 to 1; 0.5 by default)
---@field size number # Height of a line of text, in pixels (8 to 128; 24 by default)
---@field tint fx.Color # Color that the text is seen through

---@class fx.values.ascii: fx.Values
---@field amount? number # From the image to the text (0 to 1; 1 by default)
---@field background? number # Light behind the characters (0 to 1; 0.25 by default)
---@field color? number # From one color of text to the image's (0 to 1; 1 by default)
---@field edges? number # How readily strokes follow edges (0 to 1; 0.5 by default)
---@field size? number # Height of a line of text, in pixels (8 to 128; 24 by default)
---@field tint? fx.Color # Color that the text is seen through

---Dots of cyan, magenta, yellow and black ink, as in a comic
---@class fx.pass.halftone: fx.Pass
---@field amount number # From the image to the print (0 to 1; 1 by default)
---@field color number # From black ink alone to all four (0 to 1; 1 by default)
---@field lift number # Opens up shadows, which ink would fill in (0 to 1; 0.5 by default)
---@field paper fx.Color # Color of the paper
---@field size number # Pixels from one dot to the next (4 to 96; 12 by default)

---@class fx.values.halftone: fx.Values
---@field amount? number # From the image to the print (0 to 1; 1 by default)
---@field color? number # From black ink alone to all four (0 to 1; 1 by default)
---@field lift? number # Opens up shadows, which ink would fill in (0 to 1; 0.5 by default)
---@field paper? fx.Color # Color of the paper
---@field size? number # Pixels from one dot to the next (4 to 96; 12 by default)

---@alias fx.Effect string
---| "film_grain" # Subtractive grain, which never brightens
---| "noise_distortion" # A jammed signal: every pixel comes from somewhere near by
---| "night_vision" # An image intensifier: amplified, tinted and noisy, through an eyepiece
---| "mask" # Looks through an eyepiece
---| "thermal" # A thermal camera: shows heat instead of light
---| "auto_gain" # Meters the frame and adapts to it, as an eye or a camera does
---| "trails" # Phosphor persistence: bright things leave a fading trail
---| "blur" # A Gaussian blur, as quick wide as narrow
---| "box_blur" # The mean of a square about each pixel
---| "radial_blur" # Streaks towards a point, as in a fast zoom
---| "bloom" # A round halo about whatever glows
---| "light_shafts" # Rays that spread from whatever glows
---| "depth_of_field" # Blurs what is nearer or further than the focus
---| "fog" # Fades the distance into a color
---| "wiggle" # Slow waves, as through water or hot air
---| "lens_distortion" # Bends straight lines, as a wide lens does
---| "chromatic_aberration" # Red and blue fringes that grow towards the edges
---| "shockwave" # A ring that bends the image as it passes
---| "vignette" # Darkens the corners
---| "color_grade" # Exposure, contrast and color; neutral until a value changes
---| "lut" # A color look-up table, interpolated tetrahedrally; neutral without a file
---| "blend" # Lays a color or an image over the frame
---| "grayscale" # Brightness without color
---| "sepia" # The brown of an old print
---| "invert" # A photographic negative
---| "posterize" # Flat bands of color
---| "dither" # Ordered dither down to a small palette
---| "pixelate" # Square blocks, each the mean of what it covers
---| "sharpen" # Lifts fine detail, with a 3x3 kernel
---| "edges" # Outlines: the length of each channel's Sobel gradient
---| "fxaa" # Smooths jagged edges and leaves the rest alone
---| "crt" # A cathode-ray tube: curved glass, scanlines and phosphor stripes
---| "vhs" # Worn videotape: bleeding color, wobble and a tracking band
---| "glitch" # A broken digital signal: torn strips, split channels and scrambled blocks
---| "ascii" # The image as characters on a terminal
---| "halftone" # Dots of cyan, magenta, yellow and black ink, as in a comic

---Adds a pass after the others.
---@param effect fx.Effect|fx.Entry
---@param values? table
---@return fx.AnyPass
---@overload fun(effect: "film_grain", values?: fx.values.film_grain): fx.pass.film_grain
---@overload fun(effect: "noise_distortion", values?: fx.values.noise_distortion): fx.pass.noise_distortion
---@overload fun(effect: "night_vision", values?: fx.values.night_vision): fx.pass.night_vision
---@overload fun(effect: "mask", values?: fx.values.mask): fx.pass.mask
---@overload fun(effect: "thermal", values?: fx.values.thermal): fx.pass.thermal
---@overload fun(effect: "auto_gain", values?: fx.values.auto_gain): fx.pass.auto_gain
---@overload fun(effect: "trails", values?: fx.values.trails): fx.pass.trails
---@overload fun(effect: "blur", values?: fx.values.blur): fx.pass.blur
---@overload fun(effect: "box_blur", values?: fx.values.box_blur): fx.pass.box_blur
---@overload fun(effect: "radial_blur", values?: fx.values.radial_blur): fx.pass.radial_blur
---@overload fun(effect: "bloom", values?: fx.values.bloom): fx.pass.bloom
---@overload fun(effect: "light_shafts", values?: fx.values.light_shafts): fx.pass.light_shafts
---@overload fun(effect: "depth_of_field", values?: fx.values.depth_of_field): fx.pass.depth_of_field
---@overload fun(effect: "fog", values?: fx.values.fog): fx.pass.fog
---@overload fun(effect: "wiggle", values?: fx.values.wiggle): fx.pass.wiggle
---@overload fun(effect: "lens_distortion", values?: fx.values.lens_distortion): fx.pass.lens_distortion
---@overload fun(effect: "chromatic_aberration", values?: fx.values.chromatic_aberration): fx.pass.chromatic_aberration
---@overload fun(effect: "shockwave", values?: fx.values.shockwave): fx.pass.shockwave
---@overload fun(effect: "vignette", values?: fx.values.vignette): fx.pass.vignette
---@overload fun(effect: "color_grade", values?: fx.values.color_grade): fx.pass.color_grade
---@overload fun(effect: "lut", values?: fx.values.lut): fx.pass.lut
---@overload fun(effect: "blend", values?: fx.values.blend): fx.pass.blend
---@overload fun(effect: "grayscale", values?: fx.values.grayscale): fx.pass.grayscale
---@overload fun(effect: "sepia", values?: fx.values.sepia): fx.pass.sepia
---@overload fun(effect: "invert", values?: fx.values.invert): fx.pass.invert
---@overload fun(effect: "posterize", values?: fx.values.posterize): fx.pass.posterize
---@overload fun(effect: "dither", values?: fx.values.dither): fx.pass.dither
---@overload fun(effect: "pixelate", values?: fx.values.pixelate): fx.pass.pixelate
---@overload fun(effect: "sharpen", values?: fx.values.sharpen): fx.pass.sharpen
---@overload fun(effect: "edges", values?: fx.values.edges): fx.pass.edges
---@overload fun(effect: "fxaa", values?: fx.values.fxaa): fx.pass.fxaa
---@overload fun(effect: "crt", values?: fx.values.crt): fx.pass.crt
---@overload fun(effect: "vhs", values?: fx.values.vhs): fx.pass.vhs
---@overload fun(effect: "glitch", values?: fx.values.glitch): fx.pass.glitch
---@overload fun(effect: "ascii", values?: fx.values.ascii): fx.pass.ascii
---@overload fun(effect: "halftone", values?: fx.values.halftone): fx.pass.halftone
function fx.add(effect, values) end

---@class game.State
---@field level string # The level's name; empty with no level
---@field title string # The level's title
---@field brief string # A line that says what to do in the level
---@field outcome string # "playing", "won" or "lost"
---@field elapsed number # Seconds played; stops at the outcome
---@field x number # Meters east of the map's corner
---@field y number # Meters south of the map's corner
---@field heading number # Radians to the right of east
---@field pitch number # Radians above the horizon
---@field speed number # Meters a second
---@field health number # 0 to 1
---@field battery number # 0 to 1
---@field darts integer # Darts left
---@field cores integer # Cores taken
---@field cores_total integer # Cores in the level
---@field times_spotted integer # How often the alarm has been raised
---@field torch boolean # Whether the torch is on
---@field goggles boolean # Whether the goggles are on
---@field thermal boolean # Whether thermal is on
---@field terminal boolean # Whether the view is a security camera's
---@field exit_open boolean # Whether every core has been taken
---@field scope number # 0 lowered to 1 raised
---@field zoom number # The view's magnification
---@field focus number # Meters to what is in the center of the view
---@field sprint number # 0 at walking pace or less to 1 at a full sprint
---@field crouch number # 0 standing to 1 crouched
---@field lit number # 0 to 1: how well drones can see the player
---@field noise number # 0 to 1: how loud the player is
---@field glare number # 0 to 1: how much light shines into the player's eyes
---@field hurt number # 1 at a hit, fading to 0 within a second
---@field hurt_bearing number # Radians to the right at which the last hit came
---@field jammer number # 0 outside any jammer's field to 1 beside one
---@field steam number # 0 to 1: how deep the player is in steam
---@field smoke number # 0 to 1: how deep the player is in smoke
---@field coolant number # 0 to 1: how deep the player is in coolant
---@field alert string # The worst drone's mood: "calm", "suspicious", "search" or "chase"
---@field suspicion number # 0 to 1: how near the most suspicious drone is to giving chase
---@field threat_bearing number # Radians to the right at which that drone, or else the nearest, is
---@field threat_distance number # Meters to that drone; 0 with none
---@field goal string # What to head for: "core", "exit" or "lock"; empty while jammed
---@field goal_bearing number # Radians to the right at which the way to the goal leads
---@field goal_distance number # Meters to walk to the goal
---@field use string # What the use action would do; empty for nothing
---@field target string # What a dart would hit through the scope: "drone", "lamp" or empty
---@field camera string # The label of the security camera being watched; or empty

---@alias game.Event
---| "step" # A footstep; its strength is its loudness
---| "splash" # A footstep in coolant
---| "torch_on" # The torch came on
---| "torch_off" # The torch went off
---| "goggles_on" # The goggles came on
---| "goggles_off" # The goggles went off
---| "thermal_on" # Thermal came on
---| "thermal_off" # Thermal went off
---| "scope_on" # The scope was raised
---| "scope_off" # The scope was lowered
---| "battery_low" # The battery fell to a fifth
---| "battery_empty" # The battery ran out
---| "fire" # A dart was fired
---| "dry_fire" # The trigger was pulled with no dart left
---| "dart_hit" # A dart struck a surface, which draws drones
---| "lamp_broken" # A dart killed a lamp
---| "core" # A data core was taken
---| "battery" # A battery was picked up
---| "darts" # Darts were picked up
---| "medkit" # A medical kit was picked up
---| "door_open" # A door began to open
---| "door_close" # A door began to close
---| "door_locked" # The player came up to a locked door
---| "unlock" # A door was unlocked
---| "switch" # A switch was thrown, or a terminal with no cameras was used
---| "terminal_on" # The player began to watch a terminal
---| "terminal_next" # A terminal changed camera
---| "terminal_off" # The player left a terminal
---| "jammer_off" # A jammer was switched off
---| "drone_suspicious" # A drone noticed something
---| "drone_alert" # A drone began to chase
---| "drone_search" # A drone began to search
---| "drone_give_up" # A drone went back to its round
---| "drone_charge" # A drone began to charge a shot
---| "drone_fire" # A drone fired
---| "drone_stunned" # A drone was stunned or lost its power
---| "drone_wake" # A stunned or sleeping drone started up
---| "shock" # The player touched a live cable
---| "hit" # The player was hurt; its strength is the health lost
---| "prompt" # A new prompt appeared
---| "exit_open" # The last core was taken
---| "win" # The player reached the exit with every core
---| "lose" # The player's health ran out

---@alias game.Action
---| "forward" # Walk forward
---| "back" # Walk back
---| "left" # Step left
---| "right" # Step right
---| "turn_left" # Turn left
---| "turn_right" # Turn right
---| "look_up" # Look up
---| "look_down" # Look down
---| "sprint" # Sprint
---| "crouch" # Crouch
---| "scope" # Scope
---| "fire" # Fire a dart
---| "use" # Use
---| "torch" # Torch
---| "goggles" # Goggles
---| "thermal" # Thermal

---@alias key.Command
---| "help" # This list of keys
---| "panel" # Tuning panel
---| "pause" # Pause
---| "restart" # Restart the level
---| "quit" # Quit
---| "fullscreen" # Full screen
---| "screenshot" # Save a screenshot
---| "frame_time" # Frame time
---| "compare" # Hold to see without effects
---| "split" # Split view
---| "freeze" # Freeze the clock
---| "step" # Step one frame

---@alias key.Name "Ctrl"|"Alt"|"Shift"|"Super"|"A"|"B"|"C"|"D"|"E"|"F"|"G"|"H"|"I"|"J"|"K"|"L"|"M"|"N"|"O"|"P"|"Q"|"R"|"S"|"T"|"U"|"V"|"W"|"X"|"Y"|"Z"|"0"|"1"|"2"|"3"|"4"|"5"|"6"|"7"|"8"|"9"|"F1"|"F2"|"F3"|"F4"|"F5"|"F6"|"F7"|"F8"|"F9"|"F10"|"F11"|"F12"|"F13"|"F14"|"F15"|"F16"|"F17"|"F18"|"F19"|"F20"|"F21"|"F22"|"F23"|"F24"|"Space"|"Enter"|"Esc"|"Tab"|"Backspace"|"Delete"|"Insert"|"Home"|"End"|"PageUp"|"PageDown"|"Up"|"Down"|"Left"|"Right"|"CapsLock"|"NumLock"|"ScrollLock"|"PrintScreen"|"Pause"|"Menu"|"-"|"="|"["|"]"|"\\"|";"|"'"|"`"|","|"."|"/"|"Keypad0"|"Keypad1"|"Keypad2"|"Keypad3"|"Keypad4"|"Keypad5"|"Keypad6"|"Keypad7"|"Keypad8"|"Keypad9"|"KeypadPlus"|"KeypadMinus"|"KeypadMultiply"|"KeypadDivide"|"KeypadPeriod"|"MouseLeft"|"MouseRight"|"MouseMiddle"|"Mouse4"|"Mouse5"|"WheelUp"|"WheelDown"|"PadA"|"PadB"|"PadX"|"PadY"|"PadBack"|"PadGuide"|"PadStart"|"PadLeftStick"|"PadRightStick"|"PadLeftShoulder"|"PadRightShoulder"|"PadLeftTrigger"|"PadRightTrigger"|"PadUp"|"PadDown"|"PadLeft"|"PadRight"
