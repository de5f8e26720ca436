enum EColour { RED, GREEN = 5, BLUE }
modded enum EColour { BLACK }

class Animal
{
	static int s_iMade;
	const int LEGS = 4;
	string m_sName = "nobody";

	void Animal(string name) { m_sName = name; s_iMade++; }
	string Sound() { return "?"; }
	string Speak() { return m_sName + Sound(); }
}

class Dog : Animal
{
	void Dog(string name, int age = 3) { Print(m_sName + age); }
	override string Sound() { return super.Sound() + "woof"; }
}

modded class Dog
{
	override string Sound() { return super.Sound() + "!"; }
}

modded class Dog
{
	string Plain() { return vanilla.Sound(); }
}

class Box<Class T>
{
	T m_Held;
	void Put(T held) { m_Held = held; }
	static T From(Managed any) { return T.Cast(any); }
}

void Main()
{
	Animal rex = new Dog("rex"); // expect: rex3
	Print(rex.Speak()); // expect: rex?woof!
	Print(Dog.Cast(rex).Plain()); // expect: ?woof
	Animal plain("cat");
	Print(Dog.Cast(plain)); // expect: NULL
	Print(Animal.s_iMade + Animal.LEGS); // expect: 6
	Print(rex.IsInherited(Animal) && rex.Type() == Dog); // expect: 1
	Print(rex.ClassName()); // expect: Dog

	Box<int> box = new Box<int>();
	box.Put(2.9);
	Print(box.m_Held); // expect: 2
	Print(Box<Dog>.From(rex) == rex); // expect: 1

	Print(EColour.BLACK); // expect: 7
	Print(typename.EnumToString(EColour, 6)); // expect: BLUE
}
