// Each part runs more than once, since the first run of a statement and of a cast takes another path than later ones.

class Shape { int m_iSide = 1; }
class Square : Shape {}
class Circle : Shape { void ~Circle() { Print("gone"); } }

bool DividesAlike(int x)
{
	int one = 1;
	int seven = 7;
	int power = 65536;
	int most = int.MAX;
	return x / 1 == x / one && x / 7 == x / seven && x % 7 == x % seven && x % 65536 == x % power
		&& x / 2147483647 == x / most;
}

string Compared(float a, float b)
{
	return string.Format("%1%2%3%4%5%6", a < b, a <= b, a == b, a != b, a >= b, a > b);
}

void Main()
{
	bool alike = true;
	array<int> dividends = {0, 6, 7, -1, -7, -8, 65535, 65536, 2147483646, int.MAX, int.MIN};
	foreach (int x : dividends)
		alike = alike && DividesAlike(x);
	Print(alike); // expect: 1
	PrintFormat("%1 %2 %3", Compared(1, 2), Compared(2, 2), Compared(Math.Sqrt(-1), 2)); // expect: 110100 011010 000100

	array<ref Shape> shapes = {new Square(), new Shape(), null};
	string outcomes;
	for (int i = 0; i < 6; i++)
	{
		Shape shape = shapes[i % 3];
		outcomes += Square.Cast(shape) != null;
		if (shape)
			shape.m_iSide += 2 * i;
	}
	PrintFormat("%1 %2 %3", outcomes, shapes[0].m_iSide, shapes[1].m_iSide); // expect: 100100 7 11

	// A string's memory is used again, and no copy may see that.
	string word = "abc";
	array<string> kept = {};
	for (int j = 0; j < 3; j++)
	{
		string character = word[j];
		kept.Insert(character);
		kept.Insert(character + "!");
	}
	word = word.Substring(1, 2);
	PrintFormat("%1 %2 %3 %4 %5", kept[0], kept[1], kept[2], kept[3], word); // expect: a a! b b! bc

	// An argument that changes a local leaves the earlier arguments as they were.
	float n = 1;
	Print(Math.Min(n, ++n)); // expect: 1

	map<int, ref Shape> owned = new map<int, ref Shape>();
	owned.Set(1, new Circle());
	owned.Set(1, null); // expect: gone
	Print(owned.Count()); // expect: 1
}
