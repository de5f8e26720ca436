class Part
{
	int m_iWear;
}

class Thing : ScriptComponent
{
	[RplProp(onRplName: "OnCount")]
	int m_iCount;
	[RplProp(condition: RplCondition.OwnerOnly)]
	ref array<int> m_aSeen = {};
	ref map<string, ref Part> m_mParts = new map<string, ref Part>();
	ref ScriptInvoker m_OnCount = new ScriptInvoker();

	override void OnPostInit(IEntity owner)
	{
		SetEventMask(owner, EntityEvent.FRAME);
		m_OnCount.Insert(Later);
	}

	override void EOnFrame(IEntity owner, float timeSlice)
	{
		owner.SetOrigin(owner.GetOrigin() + vector.Up * timeSlice);
	}

	void Go()
	{
		m_mParts["a"] = new Part();
		Rpc(RpcAsk_Add, 2, "two");
		GetGame().GetCallqueue().CallLater(Later, 20, true, 1);
	}

	void Later(int by)
	{
		m_aSeen.Insert(by);
	}

	void OnCount()
	{
		m_OnCount.Invoke(m_iCount);
	}

	[RplRpc(RplChannel.Reliable, RplRcver.Server)]
	void RpcAsk_Add(int by, string name)
	{
		m_iCount += by;
		Replication.BumpMe();
		PrintFormat("@WK2 t=0 w=thing %1=%2", name, by);
	}

	override bool RplSave(ScriptBitWriter writer)
	{
		writer.WriteInt(m_mParts.Count());
		return true;
	}

	override bool RplLoad(ScriptBitReader reader)
	{
		int count;
		return reader.ReadInt(count);
	}
}
