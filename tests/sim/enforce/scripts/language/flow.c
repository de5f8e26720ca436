bool Says(string word, bool answer)
{
	Print(word);
	return answer;
}

string NameOf(int number)
{
	string name;
	switch (number)
	{
		case 1:
			name += "one";
		case 2:
			name += "two";
			break;
		default:
			return "many";
	}
	return name;
}

int Next()
{
	static int calls = 10;
	return calls++;
}

void Main()
{
	if (Says("left", false) && Says("never", true)) // expect: left
		Print("no");
	else if (Says("first", true) || Says("never", true)) // expect: first
		Print("yes"); // expect: yes

	int sum;
	for (int i = 0, end = 10; i < end; i++)
	{
		if (i % 2)
			continue;
		if (i > 6)
			break;
		int inner;
		inner += i;
		sum += inner;
	}
	Print(sum); // expect: 12
	while (sum > 5)
		sum -= 5;
	Print(sum); // expect: 2
	Print(NameOf(1) + NameOf(2) + NameOf(3)); // expect: onetwotwomany
	Next();
	Print(Next()); // expect: 11
	Print(!"" && "a" && !vector.Zero); // expect: 1
}
