# The server decides everything. Bodies travel in unreliable snapshots, and all else in reliable RPCs.
extends Node

const Door := preload("res://door.gd")
const Player := preload("res://player.gd")

const COIN_COUNT := 6
const REACH := 1.2
const PUSH := Vector3(0, 0, 4)
const STEPS_PER_SECOND := 60
const SNAPSHOT_STEPS := 3
const DOOR_STEPS := 4 * STEPS_PER_SECOND

var _options: Dictionary
var _door := Door.new()
var _players := {}
var _coins := []
var _coins_made := 0
var _step := 0
# The match begins when all players have joined.
var _match_step := 0


func _init(options: Dictionary) -> void:
	_options = options


func _ready() -> void:
	get_tree().connect("network_peer_disconnected", self, "_remove_player")
	_door.open = true
	add_child(_door)
	Scope.track(_door, "door", ["open"])
	for _index in COIN_COUNT:
		_add_coin()


func _physics_process(_delta: float) -> void:
	_step += 1
	if _match_step > 0 or _players.size() == int(_options.players):
		_play()
	if _step % SNAPSHOT_STEPS == 0:
		var states := {}
		for player in _players.values():
			states[player.name] = player.save()
		for peer in _players:
			rpc_unreliable_id(peer, "take_snapshot", _step, states)


remote func join(player_name: String) -> void:
	var peer := get_tree().get_rpc_sender_id()
	var player := Player.new()
	player.name = player_name
	player.translation = _random_position()
	add_child(player)
	Scope.track(player, "player", Player.LOGGED)
	_send_world(peer)
	_players[peer] = player
	_send_to_all("add_player", [player.name, player.save(), player.gold])


remote func take_inputs(inputs: Array) -> void:
	var player: Player = _players.get(get_tree().get_rpc_sender_id())
	if player == null:
		return
	for input in inputs:
		if input.number > player.input_number:
			player.apply(input)


func _send_world(peer: int) -> void:
	for player in _players.values():
		rpc_id(peer, "add_player", player.name, player.save(), player.gold)
	# Bug: a joiner hears only of later toggles, and its door begins closed.
	if _options.bug != "door-inverted" and _door.open:
		rpc_id(peer, "toggle_door")
	# Bug: the coins that are there already reach only the first player.
	if _options.bug != "coins-missing" or _players.empty():
		for coin in _coins:
			rpc_id(peer, "add_coin", coin.name, coin.translation)


func _play() -> void:
	_match_step += 1
	if _match_step % DOOR_STEPS == 0:
		_toggle_door()
	for peer in _players:
		for coin in _coins.duplicate():
			if coin.translation.distance_to(_players[peer].translation) < REACH:
				_take_coin(peer, coin)
	if _match_step >= int(_options.seconds) * STEPS_PER_SECOND:
		get_tree().quit()


# The draught pushes every player one way. Clients cannot predict that, so they are corrected.
func _toggle_door() -> void:
	_door.open = not _door.open
	Scope.event(_door, "door.toggled", {"open": _door.open})
	_send_to_all("toggle_door", [])
	for player in _players.values():
		player.move(PUSH)
		Scope.event(player, "player.pushed")


func _take_coin(peer: int, coin: Spatial) -> void:
	var player: Player = _players[peer]
	player.gold += 1
	player.dashes = Player.MOST_DASHES
	Scope.event(player, "coin.taken", {"coin": coin.name})
	_send_to_all("set_gold", [player.name, player.gold])
	if _options.bug == "coin-stays":
		# Bug: only the player who took the coin is told.
		rpc_id(peer, "remove", coin.name)
	else:
		_send_to_all("remove", [coin.name])
	_coins.erase(coin)
	coin.free()
	_add_coin()


func _add_coin() -> void:
	_coins_made += 1
	var coin := Spatial.new()
	coin.name = "coin-%d" % _coins_made
	coin.translation = _random_position()
	add_child(coin)
	Scope.track(coin, "coin")
	_coins.append(coin)
	_send_to_all("add_coin", [coin.name, coin.translation])


func _remove_player(peer: int) -> void:
	var player: Player = _players.get(peer)
	if player != null:
		_players.erase(peer)
		_send_to_all("remove", [player.name])
		player.free()


func _send_to_all(method: String, arguments: Array) -> void:
	for peer in _players:
		callv("rpc_id", [peer, method] + arguments)


func _random_position() -> Vector3:
	return Vector3(rand_range(-1, 1), 0, rand_range(-1, 1)) * Player.HALF_ARENA
