void Main()
{
	while (true) Sound.Play(); // stops: events in one tick
}
