class RpcTargetDoor : ScriptComponent
{
	void Open(int side) { Rpc(RpcDo_Open, side); }

	void RpcDo_Open(int side) { Print(side); }
}
