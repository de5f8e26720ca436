# Prints records for Walkerscope. Copy this file into your project, and add it as an autoload named Scope.
extends Node

const SAMPLE_SECONDS := 0.05
# In a 2D game, about half of a character's height. Walkerscope draws and judges positions in metres.
const PIXELS_PER_METRE := 32.0

var _machine := ""
var _sequence := 0
var _until_sample := 0.0
var _tracked := {}


# Call once, with "server" or a name for this client. Nothing is printed until then.
func start(machine: String) -> void:
	_machine = machine


# Logs the node's place and the listed properties until it is freed. Its name must be the same on every machine.
# Pass `predicted` for a body that this client moves ahead of the server.
func track(node: Node, kind: String, properties := [], predicted := false) -> void:
	_tracked[node.name] = {"node": weakref(node), "properties": properties, "predicted": predicted}
	_print({"w": node.name, "kind": kind, "ev": "stream.in"})


func event(node: Node, kind: String, values := {}) -> void:
	_print({"w": node.name, "ev": kind}, values)


func _process(delta: float) -> void:
	_until_sample -= delta
	var is_due := _until_sample <= 0.0
	if is_due:
		_until_sample = SAMPLE_SECONDS
	for entity in _tracked.keys():
		var node: Node = _tracked[entity].node.get_ref()
		if node == null:
			_tracked.erase(entity)
			_print({"w": entity, "ev": "stream.out"})
		elif is_due and node.is_inside_tree():
			_print({"w": entity}, _state_of(node, _tracked[entity]))


func _state_of(node: Node, entry: Dictionary) -> Dictionary:
	var state := {}
	if node is Spatial:
		state["body.position"] = node.global_transform.origin
		state["body.rotation"] = node.global_transform.basis.get_rotation_quat()
	elif node is Node2D:
		state["body.position"] = node.global_position / PIXELS_PER_METRE
	if entry.predicted:
		state["body.predicted"] = true
	for property in entry.properties:
		state[property] = node.get(property)
	return state


func _print(subject: Dictionary, values := {}) -> void:
	if _machine.empty():
		return
	_sequence += 1
	var line := "@WK2 t=%d seq=%d" % [OS.get_system_time_msecs(), _sequence]
	for part in [{"m": _machine}, subject, values]:
		for key in part:
			line += " %s=%s" % [key, _format(part[key])]
	print(line)


func _format(value) -> String:
	if value is Quat:
		return "(%f, %f, %f, %f)" % [value.x, value.y, value.z, value.w]
	if value is Vector2 or value is Vector3 or value is bool or value is int or value is float:
		return str(value)
	return '"%s"' % str(value).replace('"', "'").replace("\n", " ")
