# A walk through a meadow, for Godot 3. The arrow keys move.
#
# FAULT switches on a mistake: drifting-hud, blinking-hud, seam or jitter. The last two only stop
# rounding the camera, and the engine does the rest.
extends Node2D

const TILE = 16
const SPEED = 45.0
enum { SKY, GRASS, SOIL, WATER }
const COLORS = [Color("6dbec7"), Color("4c9a3f"), Color("7a5230"), Color("2b4fa8")]

var fault: String = OS.get_environment("FAULT")
var walked: float = 0.0
var tick: int = 0


func _ready() -> void:
	Frameproof.layer("world", $World)
	Frameproof.layer("hud", $Hud)
	Frameproof.snap_camera_with(self, "snap")

	lay_tiles($World/Tiles)
	$World/Crate.texture = paint([Color("c9803a")])
	$World/Walker.texture = paint([Color("d63c4a")])
	$Hud.follow_viewport_enable = fault == "drifting-hud"
	if fault == "seam":
		# With every sprite on a whole pixel, only the seams are left.
		$World/Crate.position = $World/Crate.position.round()


func _physics_process(delta: float) -> void:
	tick += 1
	var direction := Input.get_action_strength("ui_right") - Input.get_action_strength("ui_left")
	walked += direction * SPEED * delta
	$World/Walker.position.x = 40 + round(walked)
	$Camera.position = snap(Vector2(walked, 0))
	$Hud/Stamina.rect_size.x = max(0, 60 - floor(tick / 4.0))
	$Hud/Stamina.visible = not (fault == "blinking-hud" and tick % 16 == 10)


func snap(camera: Vector2) -> Vector2:
	return camera if fault in ["seam", "jitter"] else camera.round()


func lay_tiles(map: TileMap) -> void:
	var atlas := paint(COLORS)
	map.tile_set = TileSet.new()
	for id in COLORS.size():
		map.tile_set.create_tile(id)
		map.tile_set.tile_set_texture(id, atlas)
		map.tile_set.tile_set_region(id, Rect2(id * TILE, 0, TILE, TILE))
	for x in range(-8, 40):
		for y in range(-2, 4):
			map.set_cell(x, y, SKY)
		map.set_cell(x, 4, WATER if randi() % 5 == 0 else GRASS)
		for y in range(5, 8):
			map.set_cell(x, y, SOIL)


# Returns a row of speckled tiles, with no filtering.
func paint(colors: Array) -> Texture:
	var image := Image.new()
	image.create(TILE * colors.size(), TILE, false, Image.FORMAT_RGBA8)
	image.lock()
	for x in image.get_width():
		for y in TILE:
			var color: Color = colors[x / TILE]
			image.set_pixel(x, y, color.darkened(0.2) if (x * x + y * y * 7 + x * y) % 23 == 3 else color)
	image.unlock()
	var texture := ImageTexture.new()
	texture.create_from_image(image, 0)
	return texture
