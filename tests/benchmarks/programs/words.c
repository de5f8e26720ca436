enum EKind { SPACE, VOWEL, OTHER }

class Program
{
	static EKind KindOf(string character)
	{
		switch (character)
		{
			case " ": return EKind.SPACE;
			case "a":
			case "e":
			case "o": return EKind.VOWEL;
		}
		return EKind.OTHER;
	}

	static void Run()
	{
		string text = "the quick brown fox walks over the lazy dog and the other fox ";
		map<string, int> counts = new map<string, int>();
		int vowels;
		for (int round = 0; round < 40000; round++)
		{
			string word;
			for (int i = 0; i < text.Length(); i++)
			{
				string character = text[i];
				EKind kind = KindOf(character);
				if (kind == EKind.VOWEL)
					vowels++;
				if (kind != EKind.SPACE)
				{
					word += character;
					continue;
				}
				counts[word] = counts[word] + 1;
				word = "";
			}
		}
		Print(vowels + counts["the"]);
	}
}
