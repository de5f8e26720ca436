class CallbackMissingLamp : ScriptComponent
{
	[RplProp(onRplName: "OnLitChange")]
	bool m_bLit;

	void OnLitChanged() { Print(m_bLit); }
}
