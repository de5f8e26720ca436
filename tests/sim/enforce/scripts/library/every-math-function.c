// Rounds to hundredths, and has no negative zero.
vector Rounded(vector v)
{
	int x = Math.Round(v[0] * 100);
	int y = Math.Round(v[1] * 100);
	int z = Math.Round(v[2] * 100);
	return Vector(x, y, z) / 100;
}

void Numbers()
{
	PrintFormat("%1 %2 %3", Math.Round(2.5), Math.Floor(-1.5), Math.Ceil(1.25)); // expect: 3 -2 2
	PrintFormat("%1 %2 %3 %4", Math.Min(1, 2), Math.Max(1, 2), Math.AbsFloat(-1.5), Math.AbsInt(-3)); // expect: 1 2 1.5 3
	PrintFormat("%1 %2 %3 %4", Math.Sqrt(9), Math.Pow(2, 10), Math.Mod(-7, 4), Math.Repeat(-7, 4)); // expect: 3 1024 -3 1
	PrintFormat("%1 %2 %3", Math.Log(Math.E), Math.Log2(8), Math.Log10(100)); // expect: 1 3 2
	PrintFormat("%1 %2 %3", Math.Sin(Math.PI / 6), Math.Cos(Math.PI / 3), Math.Tan(Math.PI / 4)); // expect: 0.5 0.5 1
	PrintFormat("%1 %2 %3", Math.Asin(1), Math.Acos(-1), Math.Atan2(1, -1)); // expect: 1.5708 3.14159 2.35619
	PrintFormat("%1 %2 %3", Math.Clamp(5, 0, 2.5), Math.ClampInt(-5, 1, 3), Math.IsInRange(2, 1, 2)); // expect: 2.5 1 1
	PrintFormat("%1 %2 %3", Math.Lerp(2, 6, 0.25), Math.InverseLerp(2, 6, 3), Math.Map(1, 0, 4, 10, 30)); // expect: 3 0.25 15
}

void RandomNumbers()
{
	RandomGenerator one = new RandomGenerator();
	RandomGenerator twin = new RandomGenerator();
	one.SetSeed(7);
	twin.SetSeed(7);
	Print(one.RandFloat01() == twin.RandFloat01()); // expect: 1
	// Each bit of a mask is a number that was drawn.
	int below, upTo, ownBelow, ownUpTo;
	bool inRange = true;
	for (int i = 0; i < 200; i++)
	{
		below |= 1 << Math.RandomInt(1, 3);
		upTo |= 1 << Math.RandomIntInclusive(1, 3);
		ownBelow |= 1 << one.RandInt(1, 3);
		ownUpTo |= 1 << one.RandIntInclusive(1, 3);
		array<float> drawn = {Math.RandomFloat(2, 3), Math.RandomFloatInclusive(2, 3), Math.RandomFloat01() + 2, one.RandFloatXY(2, 3)};
		foreach (float number : drawn)
			inRange = inRange && number >= 2 && number <= 3;
	}
	PrintFormat("%1 %2 %3 %4 %5", below, upTo, ownBelow, ownUpTo, inRange); // expect: 6 14 6 14 1
}

void Vectors()
{
	vector v = "3 0 4";
	vector w = "0 12 0";
	PrintFormat("%1 %2 %3 %4", v.Length(), v.LengthSq(), v.Normalized(), v.ToString(false)); // expect: 5 25 <0.6, 0, 0.8> 3 0 4
	PrintFormat("%1 %2", vector.Distance(v, w), vector.DistanceSq(v, w)); // expect: 13 169
	PrintFormat("%1 %2", vector.DistanceXZ(v, w), vector.DistanceSqXZ(v, w)); // expect: 5 25
	PrintFormat("%1 %2", vector.Dot(v + w, "1 1 1"), vector.DotXZ(v + w, "1 1 1")); // expect: 19 7
	PrintFormat("%1 %2", vector.Direction(v, w), vector.Lerp(v, w, 0.5)); // expect: <-3, 12, -4> <1.5, 6, 2>
	vector east = vector.Right;
	vector angles = "90 0 0";
	PrintFormat("%1 %2 %3", east.ToYaw(), Rounded(vector.FromYaw(90)), Rounded(angles.AnglesToVector())); // expect: 90 <1, 0, 0> <1, 0, 0>
	w.Normalize();
	PrintFormat("%1 %2 %3", w, v.NormalizeSize(), v); // expect: <0, 1, 0> 5 <0.6, 0, 0.8>
}

void Matrices()
{
	vector point = "1 2 3";
	vector turn[3];
	Math3D.MatrixIdentity3(turn);
	Print(point.Multiply3(turn)); // expect: <1, 2, 3>
	Math3D.AnglesToMatrix("90 0 0", turn);
	PrintFormat("%1 %2", Rounded(point.Multiply3(turn)), Rounded(point.InvMultiply3(turn))); // expect: <3, 2, -1> <-3, 2, 1>
	vector move[4];
	Math3D.MatrixIdentity4(move);
	move[3] = "10 0 0";
	PrintFormat("%1 %2", point.Multiply4(move), point.InvMultiply4(move)); // expect: <11, 2, 3> <-9, 2, 3>
}

void Main()
{
	Numbers();
	RandomNumbers();
	Vectors();
	Matrices();
}
