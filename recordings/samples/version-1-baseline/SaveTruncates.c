class SaveTruncatesTank : ScriptComponent
{
	float m_fFuel;

	override bool RplSave(ScriptBitWriter writer)
	{
		writer.WriteInt(m_fFuel);
		return true;
	}

	override bool RplLoad(ScriptBitReader reader)
	{
		int fuel;
		reader.ReadInt(fuel);
		m_fFuel = fuel;
		return true;
	}
}
