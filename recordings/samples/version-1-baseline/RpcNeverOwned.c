class RpcNeverOwnedVotes : SCR_BaseGameModeComponent
{
	void Vote(int choice) { Rpc(RpcAsk_Vote, choice); }

	[RplRpc(RplChannel.Reliable, RplRcver.Server)]
	void RpcAsk_Vote(int choice) { Print(choice); }
}
