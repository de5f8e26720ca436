#pragma once

namespace walkerscope::test {

/// What shipped scripts are made of, with the slips that the game's compiler lets pass.
inline constexpr const char* everyConstruct = R"script(#define TOLLS
typedef array<ref Crate> Crates;
typedef func CrateCallback;
const float HALF = 0.5;
enum EGate { SHUT, AJAR = 1 << 2, OPEN = AJAR | 0x10, }
modded enum EGate { BROKEN }
void Announce(string text = "a \"quoted\" // word");

class Pair<Class K, Class V> : Managed
{
	K m_Key;
	ref map<K, ref array<V>> m_mRest = new map<K, ref array<V>>();
};

[ComponentEditorProps(category: "Yard", description: "")]
sealed class Crate extends ScriptComponent
{
	[Attribute("3", UIWidgets.Slider, params: "0 9"), RplProp(condition: RplCondition.NoOwner)]
	protected int m_iSlots, m_iUsed = -1;
	static const vector CORNERS[2] = {"0 0 0", {1, 1, 1}};
	ref Pair<string, int> m_Label = new Pair<string, int>

	proto external void Seal(out notnull array<int> marks, inout float weight = 1.5e3);
	void ~Crate() { delete m_Label; }

	override event void EOnFrame(IEntity owner, float timeSlice)
	{
#ifdef TOLLS
		Crate other = Crate.Cast(owner.FindComponent(Crate));
#else
		this is never read
#endif
		TraceParam trace();
		auto whole = (int)timeSlice % 2;
		for (int i, count = 3; i < count && !other; ++i) { if (i > 1) break; else continue; }
		foreach (int index, string name : {"a", "b"}) Print(name[0] + index, level: LogLevel.DEBUG);
		while (whole >> 1 >= 1) whole >>= 1;
		switch (whole) { case EGate.SHUT: case 2: { return; } default: whole = ~whole; }
		GetGame().GetCallqueue().CallLater(other.Seal, 100, false); /* later */
		thread Announce("done")
	}
}

modded class Crate
{
	override void EOnFrame(IEntity owner, float timeSlice) { super.EOnFrame(owner, timeSlice); }
}
)script";

} // namespace walkerscope::test
