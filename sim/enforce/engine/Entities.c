// Entities, components, user actions and physics.

enum EntityEvent
{
	TOUCH = 1,
	INIT = 2,
	VISIBLE = 4,
	FRAME = 8,
	POSTFRAME = 16,
	ANIMEVENT = 32,
	SIMULATE = 64,
	POSTSIMULATE = 128,
	JOINTBREAK = 256,
	PHYSICSMOVE = 512,
	CONTACT = 1024,
	PHYSICSACTIVE = 2048,
	FIXEDFRAME = 4096,
	POSTFIXEDFRAME = 8192,
	USER3 = 16384,
	USER4 = 32768,
	USER5 = 65536,
	DISABLED = 131072,
	ALL = 131071
}

enum EAddChildFlags { NONE = 0, AUTO_TRANSFORM = 1, RECALC_LOCAL_TRANSFORM = 2, MERGE_PHYSICS = 4 }
enum SCR_EGameModeState { PREGAME, GAME, POSTGAME }

class EntityID : handle64
{
	static const EntityID INVALID = 0;
}

[NoReplication]
class IEntity : Managed
{
	void EOnInit(IEntity owner);
	void EOnFrame(IEntity owner, float timeSlice);

	proto int SetEventMask(int mask);
	proto int ClearEventMask(int mask);
	proto int GetEventMask();
	proto vector GetOrigin();
	proto void SetOrigin(vector orig);
	proto void GetTransform(out vector mat[]);
	proto void GetWorldTransform(out vector mat[]);
	proto bool SetTransform(vector mat[4]);
	proto bool SetWorldTransform(vector mat[4]);
	proto void GetLocalTransform(out vector mat[]);
	proto bool SetLocalTransform(vector mat[4]);
	proto vector GetTransformAxis(int axis);
	proto vector GetWorldTransformAxis(int axis);
	proto vector GetLocalTransformAxis(int axis);
	proto vector GetYawPitchRoll();
	proto vector GetLocalYawPitchRoll();
	proto void SetYawPitchRoll(vector angles);
	proto vector GetAngles();
	proto vector GetLocalAngles();
	proto void SetAngles(vector angles);
	proto IEntity GetParent();
	proto IEntity GetRootParent();
	proto IEntity GetChildren();
	proto IEntity GetSibling();
	proto int AddChild(IEntity child, int pivot, int flags = EAddChildFlags.AUTO_TRANSFORM);
	proto void RemoveChild(IEntity child, bool keepTransform = false);
	proto vector CoordToParent(vector coord);
	proto vector CoordToLocal(vector coord);
	proto vector VectorToParent(vector vec);
	proto vector VectorToLocal(vector vec);
	proto Managed FindComponent(typename typeName);
	proto int FindComponents(typename typeName, array<Managed> outComponents);
	proto EntityID GetID();
	proto string GetName();
	proto void SetName(string name);
	proto bool IsLoaded();
	proto bool IsDeleted();
	proto BaseWorld GetWorld();
	proto Physics GetPhysics();
}

[NoReplication]
class GenericEntity : IEntity
{
	proto void Activate();
	proto void Deactivate();
	proto bool RplSave(ScriptBitWriter writer);
	proto bool RplLoad(ScriptBitReader reader);
	proto void Rpc(func method);
}

[NoReplication]
class BaseGameMode : GenericEntity {}


class SCR_BaseGameMode : BaseGameMode
{
	SCR_EGameModeState m_eGameState = SCR_EGameModeState.GAME;
	float m_fTimeElapsed;

	proto void EOnFrame(IEntity owner, float timeSlice);
	SCR_EGameModeState GetState() { return m_eGameState; }
	bool IsRunning() { return m_eGameState == SCR_EGameModeState.GAME; }
	bool IsMaster() { return Replication.IsServer(); }
	float GetElapsedTime() { return m_fTimeElapsed; }
}

class BaseGameEntity : GenericEntity
{
	proto RplComponent GetRplComponent();
}

class ChimeraCharacter : BaseGameEntity
{
	proto CharacterControllerComponent GetCharacterController();
	proto CompartmentAccessComponent GetCompartmentAccessComponent();
	proto SCR_DamageManagerComponent GetDamageManager();
}

class SCR_ChimeraCharacter : ChimeraCharacter
{
	proto Faction GetFaction();
	proto string GetFactionKey();
}

class SCR_EntityHelper
{
	static proto void DeleteEntityAndChildren(IEntity entity);
}

class Physics : pointer
{
	proto vector GetVelocity();
	proto void SetVelocity(vector velocity);
}

[NoReplication]
class GenericComponent : Managed
{
	proto int SetEventMask(IEntity owner, int mask);
	proto int ClearEventMask(IEntity owner, int mask);
	proto int GetEventMask();
	proto GenericComponent FindComponent(typename typeName);
	proto int FindComponents(typename typeName, array<GenericComponent> outComponents);
	proto void Activate(IEntity owner);
	proto void Deactivate(IEntity owner);
	proto bool IsActive();
	proto void Rpc(func method);
}

// Every script component has a companion class, which holds the data that its prefab's instances share.
class ScriptComponentClass {}

[NoReplication]
class ScriptComponent : GenericComponent
{
	void OnPostInit(IEntity owner);
	void EOnInit(IEntity owner);
	void EOnFrame(IEntity owner, float timeSlice);
	void OnDelete(IEntity owner);

	proto bool RplSave(ScriptBitWriter writer);
	proto bool RplLoad(ScriptBitReader reader);
	proto GenericEntity GetOwner();
}

[NoReplication]
class GameComponent : GenericComponent {}

[NoReplication]
class ScriptGameComponent : ScriptComponent {}


class SCR_BaseGameModeComponent : ScriptComponent
{
	SCR_BaseGameMode GetGameMode() { return SCR_BaseGameMode.Cast(GetOwner()); }
}

[NoReplication]
class BaseUserAction : Managed
{
	proto IEntity GetOwner();
	bool OnRplSave(ScriptBitWriter writer) { return true; }
	bool OnRplLoad(ScriptBitReader reader) { return true; }
}

[NoReplication]
class ScriptedUserAction : BaseUserAction
{
	void Init(IEntity pOwnerEntity, GenericComponent pManagerComponent);
	void PerformAction(IEntity pOwnerEntity, IEntity pUserEntity);
	bool CanBeShownScript(IEntity user) { return true; }
	bool CanBePerformedScript(IEntity user) { return true; }
}
