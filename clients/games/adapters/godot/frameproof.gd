# Lets Frameproof drive a 2D game. Add it as an autoload named Frameproof, and have Frameproof
# start Godot with --fixed-fps 60. It does nothing unless FRAMEPROOF_GAME is set.
#
# Godot 3 and 4 both parse this file, so whatever only one of them has is reached by name.
# It has not been run on Godot 4.
extends Node

# The scene is about to start again. Restore here what lives outside it.
signal restarting
# Show the new value now, since no tick comes before the next picture.
signal variable_set(variable, value)
# The camera was moved for a picture, or moved back. Place here what a script places by it.
signal camera_moved

const LAYER_KEY = "frameproof_layer"
# Deferred calls defer others: a label resizes, its container sorts, and the label redraws.
const DEFERRED_ROUNDS = 8
# Godot frees its queue of deferred calls only when a frame ends.
const SETS_PER_FRAME = 250

var driven: bool = OS.get_environment("FRAMEPROOF_GAME") != ""
# For the game's own RandomNumberGenerator objects. The global one is seeded already.
var random_seed: int = 0

var _godot4: bool = Engine.get_version_info()["major"] >= 4
# From 3.6, an action is "just pressed" in a frame only if its event came before that frame.
# Until then, the event must come within it.
var _presses_early: bool = Engine.get_version_info()["hex"] >= 0x030600
var _renderer: Object
var _peer: StreamPeerTCP
var _lines: Array = []
var _ground: ColorRect
var _first_scene: Resource
var _autoload_values: Array = []
var _layers: Array = []
var _snap: Array = []

# The frames to let by, and the method that carries on after them.
var _frames_left: int = 1
var _then: String = "_greet"
var _physics_ticks: int = 0
var _sets: int = 0
var _time_scale: float = 1.0
var _paused: bool = false

var _held: Array = []
var _wanted: Array = []
var _asked_camera: Array = []
var _camera_followers: Array = []


# Marks a node and all below it as part of a layer. Name layers in drawing order, in _ready.
func layer(layer_name: String, node: Node) -> void:
	if not driven:
		return
	node.set_meta(LAYER_KEY, layer_name)
	if not _layers.has(layer_name):
		_layers.append(layer_name)


# Names the game's function that rounds a camera's position, a Vector2, and returns it.
func snap_camera_with(target: Object, method: String) -> void:
	if driven:
		_snap = [target, method]


func _ready() -> void:
	set_process(driven)
	set_physics_process(driven)
	if not driven:
		return
	_take_over_engine()
	_first_scene = load(get_tree().current_scene.get("scene_file_path" if _godot4 else "filename"))
	var last_autoload: Node = _autoloads().back()
	if last_autoload == self:
		_remember_autoloads()
	else:
		_listen(last_autoload, "ready", "_remember_autoloads")

	var cover: CanvasLayer = CanvasLayer.new()
	cover.layer = -1000000
	_ground = ColorRect.new()
	_ground.set("size" if _godot4 else "rect_size", Vector2(16384, 16384))
	_ground.modulate = Color(0, 0, 0, 0)
	cover.add_child(_ground)
	add_child(cover)


func _take_over_engine() -> void:
	var root: Object = get_tree().root
	# A window of the game's own size makes one pixel of the camera one pixel of the picture.
	var size: Vector2 = root.call("get_visible_rect").size
	if _godot4:
		_renderer = Engine.get_singleton("RenderingServer")
		set("process_mode", 3)  # PROCESS_MODE_ALWAYS
		root.set("size", size)
	else:
		_renderer = Engine.get_singleton("VisualServer")
		set("pause_mode", 2)  # PAUSE_MODE_PROCESS
		OS.set("window_size", size)
	_renderer.set("render_loop_enabled", false)
	process_priority = -1000000
	seed(0)


func _listen(source: Object, signal_name: String, method: String) -> void:
	source.callv("connect", [signal_name, get(method)] if _godot4 else [signal_name, self, method])


# The clock. The adapter blocks where Godot would draw, and returns to let frames by.


func _physics_process(_delta: float) -> void:
	_physics_ticks += 1
	if not _presses_early:
		_press_buttons()


func _process(delta: float) -> void:
	if _peer == null:
		_connect()
	if _frames_left == 0:
		_fail("Godot lost a deferred call. Raise memory/limits/message_queue in the project")
	elif _physics_ticks != 1 or abs(delta - get_physics_process_delta_time()) > 0.00001:
		var rate: int = Engine.get("physics_ticks_per_second" if _godot4 else "iterations_per_second")
		_fail("Godot is following the wall clock. Add --fixed-fps %d to its command" % rate)
	else:
		_physics_ticks = 0
		_frames_left -= 1
		if _frames_left == 0:
			# The tree's timers fire after every node has been processed.
			_listen(get_tree().create_timer(-1.0), "timeout", "_end_frame")


func _run_frames(count: int, then: String) -> void:
	_frames_left = count
	_then = then
	_sets = 0


func _end_frame() -> void:
	_camera_followers = []
	_after_deferred_calls(DEFERRED_ROUNDS, _then)


func _after_deferred_calls(rounds: int, method: String) -> void:
	if rounds == 0:
		call(method)
	else:
		call_deferred("_after_deferred_calls", rounds - 1, method)


func _run_empty_frame() -> void:
	_paused = get_tree().paused
	_time_scale = Engine.time_scale
	get_tree().paused = true
	Engine.time_scale = 0.0
	_run_frames(1, "_end_empty_frame")


func _end_empty_frame() -> void:
	get_tree().paused = _paused
	Engine.time_scale = _time_scale
	_serve()


# The protocol.


func _connect() -> void:
	var address: Array = OS.get_environment("FRAMEPROOF_GAME").split(":")
	_peer = StreamPeerTCP.new()
	_peer.connect_to_host(address[0], int(address[1]))
	while _peer.get_status() == StreamPeerTCP.STATUS_CONNECTING:
		OS.delay_msec(1)
		if _godot4:
			_peer.call("poll")
	_peer.set_no_delay(true)
	_send("frameproof 1 " + OS.get_environment("FRAMEPROOF_GAME_KEY"))


func _greet() -> void:
	for layer_name in _layers:
		_send("layer " + layer_name)
	_send("ready")
	_serve()


# Strings' methods differ between the versions, so these two take untyped arguments.
func _send(line) -> void:
	_peer.put_data((line + "\n").to_utf8_buffer() if _godot4 else (line + "\n").to_utf8())


func _decode(word) -> String:
	return word.uri_decode() if _godot4 else word.percent_decode()


func _fail(message: String) -> void:
	_send("error " + message)
	_quit()


func _quit() -> void:
	set_process(false)
	get_tree().quit()


# Waits for whole lines. Returns false once the connection has closed.
func _receive() -> bool:
	var received: Array = _peer.get_data(1)
	var bytes = received[1]
	while received[0] == OK and bytes[bytes.size() - 1] != 10:
		received = _peer.get_data(int(max(1, _peer.get_available_bytes())))
		bytes.append_array(received[1])
	if received[0] != OK:
		return false
	_lines = bytes.get_string_from_utf8().split("\n", false)
	return true


func _serve() -> void:
	while _lines.size() > 0 or _receive():
		var words: Array = _lines.pop_front().split(" ")
		var command: String = words.pop_front()
		if command == "draw":
			_answer(words)
		elif command == "camera":
			_asked_camera = [] if words[0] == "own" else words
		elif command == "reset":
			_leave_scene(words[0].hash())
			return
		elif command == "set":
			_set_variable(_decode(words[0]), _decode(words[1]))
			return
		elif command != "step":
			_fail("this adapter doesn't know the line '%s'" % command)
			return
		elif int(words[0]) > 0:
			_step(int(words.pop_front()), words)
			return
	_quit()


func _set_variable(variable: String, value: String) -> void:
	emit_signal("variable_set", variable, value)
	_sets += 1
	if _sets < SETS_PER_FRAME:
		_after_deferred_calls(DEFERRED_ROUNDS, "_serve")
	else:
		_run_empty_frame()


# Buttons.


func _step(count: int, buttons: Array) -> void:
	for action in buttons:
		if not InputMap.has_action(action):
			_fail("the button '%s' is not an action of the project's input map" % action)
			return
	_hold(buttons)
	_run_frames(count, "_serve")


func _hold(buttons: Array) -> void:
	_wanted = buttons
	if _presses_early:
		_press_buttons()


func _press_buttons() -> void:
	for action in _held + _wanted:
		if _held.has(action) != _wanted.has(action):
			var event: InputEventAction = InputEventAction.new()
			event.action = action
			event.pressed = _wanted.has(action)
			Input.parse_input_event(event)
	_held = _wanted
	if not _presses_early and Input.has_method("flush_buffered_events"):
		Input.call("flush_buffered_events")


# Starting again.


func _autoloads() -> Array:
	var found: Array = []
	for node in get_tree().root.get_children():
		if node == self or ProjectSettings.has_setting("autoload/" + str(node.name)):
			found.append(node)
	return found


func _copy(value):
	return value.duplicate(true) if value is Array or value is Dictionary else value


func _remember_autoloads() -> void:
	for node in _autoloads():
		for property in node.get_property_list():
			if node != self and property["usage"] & PROPERTY_USAGE_SCRIPT_VARIABLE:
				_autoload_values.append([node, property["name"], _copy(node.get(property["name"]))])


# A frame with no scene follows, in which physics forgets the old one.
func _leave_scene(new_seed: int) -> void:
	random_seed = new_seed
	_asked_camera = []
	_hold([])
	var autoloads: Array = _autoloads()
	for node in get_tree().root.get_children():
		if not autoloads.has(node):
			node.queue_free()
	get_tree().paused = false
	Engine.time_scale = 1.0
	_run_frames(1, "_enter_scene")


# Tick 0 is the first frame that a player would see.
func _enter_scene() -> void:
	for saved in _autoload_values:
		if typeof(saved[2]) != TYPE_OBJECT or is_instance_valid(saved[2]):
			saved[0].set(saved[1], _copy(saved[2]))
	get_viewport().canvas_transform = Transform2D()
	seed(random_seed)
	emit_signal("restarting")
	var scene: Node = _first_scene.call("instantiate" if _godot4 else "instance")
	# The scene's _ready may ask for current_scene, which must be in the tree when it is set.
	_listen(scene, "tree_entered", "_adopt_scene")
	get_tree().root.add_child(scene)
	_run_frames(1, "_serve")


func _adopt_scene() -> void:
	get_tree().current_scene = get_tree().root.get_children().back()


# Pictures.


func _answer(words: Array) -> void:
	var own: Vector2 = Vector2() - get_viewport().canvas_transform.origin
	var camera: Array = ["%.12f" % own.x, "%.12f" % own.y]
	var changes: Array = []
	if _asked_camera.size() > 0:
		camera = _asked_camera
		_move_camera(Vector2(float(camera[0]), float(camera[1])), changes)
		emit_signal("camera_moved")
	var hidden: Array = []
	if words.size() > 0:
		_ground.modulate = Color(1, 1, 1) if words[1] == "white" else Color(0, 0, 0)
		_hide_other_layers(get_tree().root, _layers[int(words[0])], false, hidden)

	_renderer.call("force_draw", false)
	var image: Image = get_viewport().get_texture().call("get_image" if _godot4 else "get_data")

	_ground.modulate = Color(0, 0, 0, 0)
	for item in hidden:
		_renderer.call("canvas_item_set_visible", item.get_canvas_item(), true)
		_renderer.call("canvas_item_set_self_modulate", item.get_canvas_item(), item.self_modulate)
	for change in changes:
		change[0].set(change[1], change[2])
	if changes.size() > 0:
		emit_signal("camera_moved")

	if not _godot4:
		image.flip_y()
	image.convert(Image.FORMAT_RGBA8)
	_send("pixels %d %d rgbx %s %s" % [image.get_width(), image.get_height(), camera[0], camera[1]])
	_peer.put_data(image.get_data())


# Asking the Camera2D to scroll would advance its smoothing, so this does the same by hand.
# It adds [object, property, old value] to `changes`.
func _move_camera(to: Vector2, changes: Array) -> void:
	var view: Transform2D = get_viewport().canvas_transform
	var to_world: Transform2D = view.affine_inverse()
	if _snap.size() > 0 and is_instance_valid(_snap[0]):
		to = view.basis_xform(_snap[0].call(_snap[1], to_world.basis_xform(to)))
	var move: Vector2 = to_world.basis_xform(to + view.origin)
	changes.append([get_viewport(), "canvas_transform", view])
	view.origin = -to
	get_viewport().canvas_transform = view

	if _camera_followers.size() == 0:
		_find_camera_followers(get_tree().root)
	for node in _camera_followers:
		if not is_instance_valid(node):
			continue
		if node is Camera2D:
			changes.append([node, "position", node.position])
			node.global_position += move
		elif node.is_class("ParallaxBackground"):
			changes.append([node, "scroll_offset", node.scroll_offset])
			node.scroll_offset = view.origin
		else:
			changes.append([node, "screen_offset", node.screen_offset])
			node.screen_offset += move


func _find_camera_followers(parent: Node) -> void:
	for node in parent.get_children():
		if node is Camera2D:
			if node.call("is_current") if _godot4 else node.get("current"):
				_camera_followers.append(node)
		elif node.is_class("ParallaxBackground") or node.is_class("Parallax2D"):
			_camera_followers.append(node)
		if not node is Viewport:
			_find_camera_followers(node)


# Hides items in the renderer alone, so that the game gets no signal of it, and adds them to
# `hidden`. Returns whether any of the layer is below `parent`.
func _hide_other_layers(parent: Node, shown: String, inside: bool, hidden: Array) -> bool:
	var found: bool = false
	for node in parent.get_children():
		if node == self or node is Viewport:
			continue
		var belongs: bool = node.get_meta(LAYER_KEY) == shown if node.has_meta(LAYER_KEY) else inside
		var holds_layer: bool = _hide_other_layers(node, shown, belongs, hidden)
		found = found or belongs or holds_layer
		if belongs or not (node is CanvasItem and node.is_visible_in_tree()):
			continue
		hidden.append(node)
		if holds_layer:
			_renderer.call("canvas_item_set_self_modulate", node.get_canvas_item(), Color(0, 0, 0, 0))
		else:
			_renderer.call("canvas_item_set_visible", node.get_canvas_item(), false)
	return found
