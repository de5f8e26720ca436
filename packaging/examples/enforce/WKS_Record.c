// Prints Walkerscope's records from an Arma Reforger mod. Put it under Scripts/Game/.
//
// NOT YET COMPILED IN THE GAME'S TOOLS. It was written from the published script API, without the Workbench, so
// expect to correct a name or two. docs/your-game.md says where the calls go.
//
//     WKS_Record.State("atlas").Int("jump.number", m_iJumpNumber).Vector("body.position", owner.GetOrigin()).Send();
//     WKS_Record.Event("atlas", "jump.played").Int("number", m_iJumpNumber).Text("jumpKind", "jet").Send();
//
// Enforce Script has no ternary operator and rejects long chains of +, so lines are built with string.Format.

class WKS_Record
{
	// The engine is reported to drop lines over 1,024 bytes, its own prefix included.
	protected static const int LONGEST_LINE = 900;
	// Room for the marker, t, m, seq and id.
	protected static const int HEADING_ROOM = 110;
	protected static const int LONGEST_TEXT = 120;

	static bool s_bEnabled = true;

	protected static string s_sMachine;
	protected static int s_iSequence;
	protected static int s_iEventCount;
	protected static ref WKS_Record s_Current;

	protected string m_sSubject;
	protected string m_sValues;
	protected bool m_bIsEvent;

	//! Values that hold from now on. With an empty name they are the machine's own.
	static WKS_Record State(string walker)
	{
		// One record is built at a time; this reference keeps it alive through a chain of calls.
		s_Current = new WKS_Record();
		if (walker != "")
			s_Current.m_sSubject = string.Format(" w=%1", Quoted(walker));
		return s_Current;
	}

	//! Something that happened now.
	static WKS_Record Event(string walker, string kind)
	{
		WKS_Record record = State(walker);
		record.m_sSubject = string.Format("%1 ev=%2", record.m_sSubject, kind);
		record.m_bIsEvent = true;
		return record;
	}

	//! "server", or "c" and the player's id. Empty on a client that has no player yet.
	static string Machine()
	{
		if (Replication.IsServer())
			return "server";
		PlayerController controller = GetGame().GetPlayerController();
		if (controller && controller.GetPlayerId() > 0)
			s_sMachine = string.Format("c%1", controller.GetPlayerId());
		return s_sMachine;
	}

	WKS_Record Int(string key, int value)
	{
		return Add(key, value.ToString());
	}

	WKS_Record Float(string key, float value)
	{
		return Add(key, value.ToString());
	}

	WKS_Record Flag(string key, bool value)
	{
		if (value)
			return Add(key, "true");
		return Add(key, "false");
	}

	WKS_Record Vector(string key, vector value)
	{
		return Add(key, string.Format("<%1, %2, %3>", value[0], value[1], value[2]));
	}

	WKS_Record Text(string key, string value)
	{
		return Add(key, Quoted(value));
	}

	//! `id` is what Send() returned for the event that led to this one, on any machine.
	WKS_Record Cause(string id)
	{
		if (id == "")
			return this;
		return Add("cause", id);
	}

	//! Prints the record. For an event it returns the id, to pass along in an RPC.
	string Send()
	{
		ChimeraWorld world = ChimeraWorld.CastFrom(GetGame().GetWorld());
		if (!s_bEnabled || !world)
			return "";

		int time = Math.Round(world.GetServerTimestamp().DiffMilliseconds(null));
		s_iSequence++;
		string line = string.Format("@WK1 t=%1 seq=%2", time, s_iSequence);
		// A record without m belongs to the machine that the rest of the log names.
		string machine = Machine();
		if (machine != "")
			line = string.Format("%1 m=%2", line, machine);

		string id;
		if (m_bIsEvent)
		{
			s_iEventCount++;
			line = string.Format("%1 id=%2", line, s_iEventCount);
			if (machine != "")
				id = string.Format("%1:%2", machine, s_iEventCount);
		}
		PrintFormat("%1%2%3", line, m_sSubject, m_sValues);
		m_sValues = "";
		return id;
	}

	protected WKS_Record Add(string key, string value)
	{
		string pair = string.Format(" %1=%2", key, value);
		int length = HEADING_ROOM + m_sSubject.Length() + m_sValues.Length() + pair.Length();
		if (length > LONGEST_LINE)
		{
			// A state can go on in another record. An event cannot, as that would be a second event.
			if (m_bIsEvent)
			{
				Print(string.Format("Walkerscope: no room for %1 in%2", key, m_sSubject), LogLevel.WARNING);
				return this;
			}
			Send();
		}
		m_sValues += pair;
		return this;
	}

	protected static string Quoted(string text)
	{
		string clean = text;
		if (clean.Length() > LONGEST_TEXT)
			clean = clean.Substring(0, LONGEST_TEXT);
		clean.Replace("\"", "'");
		clean.Replace("\n", " ");
		return string.Format("\"%1\"", clean);
	}
}
