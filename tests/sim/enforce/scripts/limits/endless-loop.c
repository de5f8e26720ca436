void Main()
{
	Print("before"); // expect: before
	while (true) {} // stops: is a loop endless?
}
