class RpcArgumentsDoor : ScriptComponent
{
	void Open(int side) { Rpc(RpcDo_Open, side, true); }

	[RplRpc(RplChannel.Reliable, RplRcver.Broadcast)]
	void RpcDo_Open(int side) { Print(side); }
}
