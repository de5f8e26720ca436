class Legs : CharacterControllerComponent {}
class Wounds : SCR_DamageManagerComponent {}
class Seats : CompartmentAccessComponent {}

class Mode : SCR_BaseGameMode
{
	void Rights()
	{
		super.EOnFrame(this, 0);
		PrintFormat("%1 %2 %3", IsMaster(), IsRunning(), Math.Round(GetElapsedTime())); // server: 1 1 1
		string value;
		PrintFormat("%1 %2", System.IsCLIParam("config"), System.GetCLIParam("config", value)); // server: 0 0

		PlayerManager players = GetGame().GetPlayerManager();
		array<int> gone = {};
		PrintFormat("%1 %2 %3", players.GetDisconnectedPlayerCount(), players.GetDisconnectedPlayers(gone), gone[0]); // server: 1 1 3
		PrintFormat("%1 %2", players.HasPlayerRole(1, EPlayerRole.GAME_MASTER), players.HasPlayerRole(2, EPlayerRole.ADMINISTRATOR)); // server: 1 0
		players.GivePlayerRole(2, EPlayerRole.ADMINISTRATOR | EPlayerRole.GAME_MASTER);
		players.ClearPlayerRole(2, EPlayerRole.GAME_MASTER);
		PlayerController bo = players.GetPlayerController(2);
		PrintFormat("%1 %2", players.GetPlayerRoles(2), bo.HasRole(EPlayerRole.ADMINISTRATOR)); // server: 1 1

		SCR_EditorManagerCore core = SCR_EditorManagerCore.Cast(SCR_EditorManagerCore.GetInstance(SCR_EditorManagerCore));
		PrintFormat("%1 %2 %3", core.GetEditorManager(1).IsLimited(), core.GetEditorManager(2).IsLimited(), core.GetEditorManager(2).GetPlayerID()); // server: 0 1 2

		bo.SetControlledEntity(GetWorld().FindEntityByName("tank"));
		Print(SCR_PlayerController.Cast(bo).GetMainEntity().GetName()); // server: tank
	}

	void Factions()
	{
		SCR_FactionManager manager = SCR_FactionManager.Cast(GetGame().GetFactionManager());
		array<Faction> all = {};
		Faction us = manager.GetFactionByKey("US");
		PrintFormat("%1 %2 %3", manager.GetFactionsCount(), manager.GetFactionsList(all), manager.GetFactionByKey("UN") == null); // server: 2 2 1
		PrintFormat("%1 %2", manager.GetFactionIndex(all[1]), manager.GetFactionByIndex(0) == us); // server: 1 1
		PrintFormat("%1 %2", manager.GetPlayerFaction(1).GetFactionKey(), SCR_FactionManager.SGetPlayerFaction(2) == null); // server: FIA 1

		PlayerController bo = GetGame().GetPlayerManager().GetPlayerController(2);
		auto side = SCR_PlayerFactionAffiliationComponent.Cast(bo.FindComponent(SCR_PlayerFactionAffiliationComponent));
		side.RequestFaction(us);
		Print(side.GetAffiliatedFaction() == us); // server: 1
		side.SetAffiliatedFactionByKey("FIA");
		Print(side.GetAffiliatedFactionKey()); // server: FIA
		auto ada = SCR_ChimeraCharacter.Cast(GetGame().GetPlayerManager().GetPlayerControlledEntity(1));
		PrintFormat("%1 %2", ada.GetFactionKey(), ada.GetFaction() == us); // server: FIA 0
		Print(ada.GetRplComponent().IsOwner()); // server: 0
		PrintFormat("%1 %2", ada.GetCharacterController() == ada.FindComponent(Legs), ada.GetDamageManager() == ada.FindComponent(Wounds)); // server: 1 1
		Print(ada.GetCompartmentAccessComponent() == ada.FindComponent(Seats)); // server: 1
		side.SetAffiliatedFaction(null);
		Print(manager.GetPlayerFaction(2) == null); // server: 1
	}

	void OnClient()
	{
		SCR_FactionManager manager = SCR_FactionManager.Cast(GetGame().GetFactionManager());
		PrintFormat("%1 %2", IsMaster(), SCR_EditorManagerEntity.GetInstance().IsLimited()); // ada: 0 0
		PrintFormat("%1 %2", manager.GetLocalPlayerFaction().GetFactionKey(), SCR_FactionManager.SGetLocalPlayerFaction().GetFactionKey()); // ada: FIA FIA
	}
}
