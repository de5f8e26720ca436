class Door {}

void Main()
{
	string s = "Door 42";
	PrintFormat("%1 %2 %3 %4", s.Length(), s.IsEmpty(), s.Get(0), s[1]); // expect: 7 0 D o
	PrintFormat("%1 %2 %3", s.ToAscii(), s.IsDigitAt(5), s.IsDigitAt(0)); // expect: 68 1 0
	PrintFormat("%1 %2 %3 %4", s.IndexOf("o"), s.LastIndexOf("o"), s.IndexOfFrom(2, "o"), s.IndexOf("x")); // expect: 1 2 2 -1
	PrintFormat("%1 %2 %3 %4", s.Contains("r 4"), s.StartsWith("Do"), s.EndsWith("42"), s.EndsWith("4")); // expect: 1 1 1 0
	PrintFormat("%1 %2", s.Compare("door 42"), s.Compare("door 42", false)); // expect: -1 0
	PrintFormat("%1 %2", s.Substring(5, 2).ToInt(), s.Substring(0, 4).ToType()); // expect: 42 Door
	string numbers = "1.5 2 3";
	PrintFormat("%1 %2", numbers.ToFloat(), numbers.ToVector()); // expect: 1.5 <1.5, 2, 3>
	Print(string.Format("%2-%1", "a", string.ToString(7))); // expect: 7-a

	string padded = "  a b ";
	PrintFormat("[%1] %2 [%3]", padded.Trim(), padded.TrimInPlace(), padded); // expect: [a b] 3 [a b]
	string copy = s;
	s.ToUpper();
	copy.ToLower();
	PrintFormat("%1 %2 %3", s.Replace("O", "00"), s, copy); // expect: 2 D0000R 42 door 42
	array<string> parts = {};
	string list = "a,,b";
	list.Split(",", parts, true);
	PrintFormat("%1 %2", parts.Count(), parts[1]); // expect: 2 b

	bool yes = true;
	int code = 65;
	float third = -1.0 / 3;
	PrintFormat("%1 %2", yes.ToString(), yes.ToString(true)); // expect: true 1
	PrintFormat("%1 %2 %3 %4", code.ToString(4), code.ToString(-1, true), code.AsciiToString(), code.Sign()); // expect: 0065 41 A 1
	PrintFormat("%1 %2 %3", third.ToString(-1, 2), third.Sign(), float.AlmostEqual(third, -0.33333)); // expect: -0.33 -1 1
	s.Substring(8, 2); // fails: out of bounds
}
