void Main()
{
	string text = "x";
	while (true) text += text; // stops: a string is longer than 1 MiB
}
