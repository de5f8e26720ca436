class SaveLoadTank : ScriptComponent
{
	float m_fFuel;

	override bool RplSave(ScriptBitWriter writer)
	{
		writer.WriteHalf(m_fFuel);
		return true;
	}

	override bool RplLoad(ScriptBitReader reader)
	{
		return reader.ReadFloat(m_fFuel);
	}
}
