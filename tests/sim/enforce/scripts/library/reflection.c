enum EColour { RED = 2, GREEN }

class Animal {}

class Dog : Animal
{
	string m_sHeard;
	void Hear(string word) { m_sHeard += word; }
}

void Main()
{
	Animal animal = new Dog();
	typename type = animal.Type();
	PrintFormat("%1 %2 %3", animal.ClassName(), type.ToString(), animal.ToString().StartsWith("Dog<")); // expect: Dog Dog 1
	typename base = Animal;
	PrintFormat("%1 %2 %3", animal.IsInherited(Dog), type.IsInherited(Animal), base.IsInherited(Dog)); // expect: 1 1 0

	typename colours = EColour;
	int value;
	colours.GetVariableValue(null, 1, value);
	PrintFormat("%1 %2 %3", colours.GetVariableCount(), colours.GetVariableName(1), value); // expect: 2 GREEN 3
	Print(colours.GetVariableType(0)); // expect: int
	PrintFormat("%1 %2", typename.EnumToString(EColour, 2), typename.StringToEnum(EColour, "GREEN")); // expect: RED 3

	Dog dog = Dog.Cast(type.Spawn());
	ScriptInvoker invoker = new ScriptInvoker();
	invoker.Insert(dog.Hear);
	invoker.Invoke("sit");
	invoker.Remove(dog.Hear);
	invoker.Invoke("stay");
	invoker.Insert(dog.Hear);
	invoker.Clear();
	invoker.Invoke("come");
	Print(dog.m_sHeard); // expect: sit
}
