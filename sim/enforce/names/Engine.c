// What Walkerscope knows of the engine without the game's scripts, which replace these where they are given.
// A class here may have more members, but no property, no RPC and nothing that it saves.

class Managed {}
class IEntity : Managed {}
class GenericEntity : IEntity {}
class BaseGameMode : GenericEntity {}
class GenericComponent : Managed {}
class GameComponent : GenericComponent {}
class ScriptComponent : GenericComponent {}
class ScriptGameComponent : GameComponent {}
class WorldSystem : Managed {}
class GameSystem : WorldSystem {}
class WorldController : Managed {}
class ScriptedUserAction : Managed {}
class ScriptBitWriter : Managed {}
class ScriptBitReader : Managed {}
class ScriptBitSerializer : Managed {}

class array<Class T>
{
	proto int Count();
	proto T Get(int index);
}

class set<Class T>
{
	proto int Count();
	proto T Get(int index);
}

class map<Class TKey, Class TValue>
{
	proto int Count();
	proto TValue Get(TKey key);
	proto TValue GetElement(int index);
	proto TKey GetKey(int index);
}
