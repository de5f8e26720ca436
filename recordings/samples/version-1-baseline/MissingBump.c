class MissingBumpTill : ScriptComponent
{
	[RplProp()]
	int m_iCoins;

	void Pay(int coins)
	{
		m_iCoins += coins;
		if (coins < 100)
			return;
		Print("A large sum");
		Replication.BumpMe();
	}
}
