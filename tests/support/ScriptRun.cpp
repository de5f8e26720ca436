#include "tests/support/ScriptRun.h"

#include "app/runs/Caveats.h"
#include "inspector/analysis/checks/CheckRunner.h"

namespace walkerscope::test {

ScriptRun::ScriptRun(const std::string& script, const std::string& scenario, const std::vector<std::string>& overrides,
                     const std::string& game)
{
    const auto scripts = std::make_shared<sim::Scripts>(std::vector<enforce::Source>{
        {enforce::parseScript("Mod/Test.c", script)}, {enforce::parseScript("Game.c", game), enforce::Origin::Game}});
    m_recording = simulateInMemory(*loadScenarioToKeep(
        {"script.mods = [\"Mod\"]\n" + scenario, "test.toml", {}, ScriptStore::of(scripts)}, overrides));
    m_verdict = analysis::judge(*m_recording);
}

std::vector<Event> ScriptRun::events(const std::string& machine, const EventKind& kind) const
{
    std::vector<Event> all = readEvents(*m_recording, allTicks);
    std::erase_if(all, [&](const Event& event) { return event.id.machine != machine || event.kind != kind; });
    return all;
}

QStringList ScriptRun::prints(const std::string& machine) const
{
    QStringList lines;
    for (const Event& event : events(machine, commonEvents.enginePrint))
        lines << QString::fromStdString(event.values.text("message"));
    return lines;
}

QStringList ScriptRun::findings() const
{
    QStringList lines;
    for (const analysis::Finding& finding : m_verdict.findings)
        lines << QString::fromStdString(
            fmt::format("{} {} {}", nameOf(finding.severity), finding.check, finding.machine));
    return lines;
}

QString ScriptRun::value(const std::string& machine, const std::string& field, Tick tick,
                         const std::string& entity) const
{
    const FieldInfo* info = m_recording->fields().find(field);
    const auto value = info ? m_recording->valueAt({m_recording->findMachine(machine).value(),
                                                    m_recording->findEntity(entity)->id, info->id},
                                                   m_recording->ticks().clamp(tick))
                            : std::nullopt;
    return value ? QString::fromStdString(toText(*value)) : "unknown";
}

void writeTill(const TestFolder& folder, bool isMended)
{
    create_directories(Path(folder.path("Mod").toStdString()));
    folder.write("Mod/Till.c", QByteArray(R"(class Shop_Till : ScriptComponent
{
	[RplProp()]
	int m_iCoins = 10;

	void AskBuy(int price)
	{
		Rpc(RpcAsk_Buy, price);
	}

	[RplRpc(RplChannel.Reliable, RplRcver.Server)]
	void RpcAsk_Buy(int price)
	{
		m_iCoins = Less(price);BUMP
	}

	int Less(int price)
	{
		int left = m_iCoins - price;
		return left;
	}

	void Refill()
	{
		Print("no stranger may read this");
	}
}
)")
                                   .replace("BUMP", isMended ? " Replication.BumpMe();" : ""));
    if (isMended && QFile::exists(folder.path("till.toml")))
        return;
    folder.write("till.toml", R"(duration = 4
script.mods = ["Mod"]
client = [{name = "ada"}, {name = "bo", join = 2}]
entity = [{name = "till", components = ["Shop_Till"], owner = "ada"}]
action = [{at = 1, do = "call", on = "ada", method = "Shop_Till.AskBuy", args = [3]}]
)");
}

void copyExampleMod(const TestFolder& folder, const QStringList& fixes)
{
    for (const char* name : {"walker-mod", "enforce"})
        copy(Path(WALKERSCOPE_SOURCE_DIR "/packaging/examples") / name, Path(folder.path(name).toStdString()),
             std::filesystem::copy_options::recursive | std::filesystem::copy_options::overwrite_existing);
    // Each patch has one hunk.
    for (const QString& fix : fixes) {
        const QByteArrayList lines = folder.read("walker-mod/fixes/" + fix + ".patch").split('\n');
        const auto hunk = std::ranges::find_if(lines, [](const QByteArray& line) { return line.startsWith("@@"); });
        const QString file = "walker-mod/" + hunk[-1].mid(std::ssize("+++ b/") - 1);
        QByteArray before;
        QByteArray after;
        for (auto line = hunk + 1; line != lines.end() && !line->isEmpty(); ++line) {
            before += line->startsWith('+') ? "" : line->mid(1) + '\n';
            after += line->startsWith('-') ? "" : line->mid(1) + '\n';
        }
        if (folder.read(file).count(before) != 1)
            throw std::runtime_error("the patch does not apply: " + fix.toStdString());
        folder.write(file, folder.read(file).replace(before, after));
    }
}

} // namespace walkerscope::test
