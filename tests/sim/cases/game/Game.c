// Stands for the game's complete scripts, which are recognised by their root class.

class Managed {}
class ScriptComponent : Managed {}
class RplProp {}

class Replication
{
	static proto void BumpMe();
}
