class Listener
{
	void Hear(int number) { Print(number); }
}

void Main()
{
	vector way = {3, 0, 4};
	PrintFormat("%1 %2", way.Length(), way * 2 - "1 1 1"); // expect: 5 <5, -1, 7>
	Print(vector.Right * vector.Up); // expect: <0, 0, 1>
	way.Normalize();
	Print(way); // expect: <0.6, 0, 0.8>
	Print(vector.Right.ToYaw()); // expect: 90
	vector matrix[4];
	Math3D.AnglesToMatrix("90 0 0", matrix);
	matrix[3] = "0 5 0";
	Print(vector.Distance(vector.Forward.Multiply4(matrix), "1 5 0") < 0.001); // expect: 1
	PrintFormat("%1 %2 %3", Math.Clamp(7, 0, 5), Math.Ceil(0.1), Math.InverseLerp(2, 6, 3)); // expect: 5 1 0.25
	Print(Math.RandomInt(4, 5)); // expect: 4

	Listener listener = new Listener();
	ScriptInvoker invoker = new ScriptInvoker();
	invoker.Insert(listener.Hear);
	invoker.Invoke(1); // expect: 1
	invoker.Remove(listener.Hear);
	invoker.Invoke(2);
	invoker.Insert(listener.Hear);
	listener = null;
	invoker.Invoke(3);
}
