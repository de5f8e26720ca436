void Main()
{
	string text = " One,two,,Three ";
	PrintFormat("%1 %2", text.TrimInPlace(), text.Replace("e", "ee")); // expect: 14 3
	text.ToLower();
	array<string> parts = {};
	text.Split(",", parts, true);
	PrintFormat("%1 %2 %3", parts.Count(), parts[2], text.IndexOf("two")); // expect: 3 threeee 5
	Print(text.Substring(1, 3) + text[0]); // expect: neeo
	Print("12x".ToInt() + "0.5".ToFloat()); // expect: 12.5
	Print(string.Format("%2%% of %1", "it", 5)); // expect: 5% of it
	int number = 123;
	float real = 123.456;
	Print(number.ToString(5) + number.ToString(len: 4, hex: true, prefix: "#")); // expect: 00123#007B
	Print(real.ToString(10, 4)); // expect: 00123.4560
	Print("a\"b" + true + 1.5); // expect: a"b11.5
	Print("a" < "b"); // expect: 1
}
