class LateJoinerFlag : ScriptComponent
{
	int m_iHolder;

	int GetHolder() { return m_iHolder; }

	void Capture(int team)
	{
		RpcDo_Captured(team);
		Rpc(RpcDo_Captured, team);
	}

	[RplRpc(RplChannel.Reliable, RplRcver.Broadcast)]
	void RpcDo_Captured(int team) { m_iHolder = team; }
}
