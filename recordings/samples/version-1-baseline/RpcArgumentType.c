class RpcArgumentTypeDoor : ScriptComponent
{
	void Open(int side) { Rpc(RpcDo_Open, side); }

	[RplRpc(RplChannel.Reliable, RplRcver.Broadcast)]
	void RpcDo_Open(float side) { Print(side); }
}
