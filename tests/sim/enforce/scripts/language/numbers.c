void Main()
{
	Print(int.MAX + 1); // expect: -2147483648
	Print(65536 * 65536); // expect: 0
	Print(int.MIN / -1); // expect: -2147483648
	Print(-7 / 2); // expect: -3
	Print(-7 % 3); // expect: -1
	Print(1 << 33); // expect: 2
	Print(-8 >> 1); // expect: -4
	Print(0xFFFFFFFF); // expect: -1
	Print(~5 & 0xF | 1 ^ 3); // expect: 10

	float big = 16777216;
	Print(big + 1 == big); // expect: 1
	float word = 17958947;
	int back = word;
	Print(back); // expect: 17958948
	int cut = 0.9 + 0.9 + 0.9;
	Print(cut); // expect: 2
	cut = -2.9;
	Print(cut); // expect: -2

	// Whole numbers are divided exactly where a float is wanted.
	int one = 1;
	float third = one / 3;
	int none = one / 3;
	Print(third); // expect: 0.333333
	Print(none); // expect: 0
	Print(Math.Round(one / 2 * 100)); // expect: 50

	int count = 5;
	Print(count++ + ++count); // expect: 12
	count *= 1.5;
	Print(count); // expect: 10
	Print((int)2.7 + (float)1); // expect: 3
}
