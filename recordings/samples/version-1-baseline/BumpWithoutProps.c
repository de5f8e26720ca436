class BumpWithoutPropsAlarm : ScriptComponent
{
	bool m_bRinging;

	void Ring()
	{
		m_bRinging = true;
		Replication.BumpMe();
	}
}
