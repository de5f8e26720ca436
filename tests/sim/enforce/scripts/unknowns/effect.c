bool Fire() { Print("fired"); return true; }

void Main()
{
	bool did = Weapon.IsLoaded() && Fire(); // stops: cannot go on without Weapon.IsLoaded
}
