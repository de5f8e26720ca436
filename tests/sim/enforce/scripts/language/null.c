class Thing { int m_iSize; }

int SizeOf(Thing thing) { return thing.m_iSize; } // fails: null: thing has no object

void Main()
{
	Print("before"); // expect: before
	Print(SizeOf(null));
	Print("after");
}
