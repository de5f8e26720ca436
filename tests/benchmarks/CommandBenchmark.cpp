// Every command of the real program that takes an input, on a small one and on one ten times as large.

#include "protocol/base/Text.h"
#include "tests/benchmarks/Child.h"
#include "tests/benchmarks/Village.h"

#include <map>

using namespace walkerscope;
using namespace walkerscope::bench;

namespace {

/// Writes an input into the working folder. `scale` is 1 or 10.
using MakeInput = void (*)(int scale);

/// `line` is a command and its options, parted by spaces. Its answer may be yes or no.
Usage run(std::string_view line)
{
    std::vector<std::string> words{"walkerscope"};
    for (const std::string_view word : split(line, ' '))
        words.emplace_back(word);
    return Child(words, Child::Answer::YesOrNo).finish();
}

constexpr const char* importVillage = "import server.log c1.log c2.log c3.log --profile village.toml -o run.wrec";

void addVillage(const Village& village)
{
    village.writeInto(".");
    run(importVillage);
    run("repair run.wrec -o twin.wrec");
}

void longVillage(int scale)
{
    addVillage({.seconds = 120 * scale, .houses = 40});
}

void wideVillage(int scale)
{
    addVillage({.seconds = 120, .houses = 40 * scale});
}

/// Walkers that drive, and jump before a client joins.
void addWalkers(int walkers, int seconds)
{
    std::string text = fmt::format("duration = {}\nterrain = 'hills'\n"
                                   "client = [{{name = 'c1'}}, {{name = 'c2', join = 9, latency_ms = 120}}]\n",
                                   seconds);
    for (int walker = 0; walker < walkers; ++walker)
        text += fmt::format("[[walker]]\nname = 'w{}'\nposition = [{}, 0, {}]\n", walker, walker % 8 * 40 - 140,
                            walker / 8 * 40 - 140);
    for (int second = 1; second < seconds; second += 5) {
        for (int walker = 0; walker < walkers; ++walker) {
            const std::string action = fmt::format("[[action]]\nat = {}\nwalker = 'w{}'\n", second, walker);
            text += fmt::format("{0}do = 'drive'\nthrottle = 0.5\nsteer = 0.8\n{0}do = 'jump'\n", action);
        }
    }
    writeFileWhole("walkers.toml", text);
    run("run walkers.toml -o run.wrec");
    run("run walkers.toml -o twin.wrec");
    run("bundle run.wrec -o run.zip");
}

void longWalk(int scale)
{
    addWalkers(2, 12 * scale);
}

void manyWalkers(int scale)
{
    addWalkers(2 * scale, 12);
}

/// Each replicated class calls the one before it, and has a test. Every fifth forgets to bump.
void mod(int scale)
{
    std::filesystem::create_directories("mod/Scripts/Game");
    writeFileWhole("mod/addon.gproj", "GameProject {\n ID \"Stalls\"\n GUID \"5A1B2C3D4E5F6071\"\n}\n");
    writeFileWhole("mod/Scripts/Game/Suite.c", "class Stall_Suite : SCR_AutotestSuiteBase {}\n");
    for (int number = 0; number < 50 * scale; ++number) {
        writeFileWhole(fmt::format("mod/Scripts/Game/Stall{}.c", number),
                       fmt::format(R"(class Stall{0}Class : ScriptComponentClass {{}}
class Stall{0} : ScriptComponent
{{
	[RplProp(onRplName: "OnStock")]
	int m_iStock = 10;
	int m_iShown;
	void OnStock() {{ m_iShown = m_iStock; }}
	static int Price(int count) {{ if (count > 0) return Stall{1}.Price(count - 1) + 2; return 0; }}
	void AskBuy(int count) {{ Rpc(RpcAsk_Buy, count); }}
	[RplRpc(RplChannel.Reliable, RplRcver.Server)]
	void RpcAsk_Buy(int count)
	{{
		m_iStock -= count;
		{2}
	}}
}}
[Test(suite: Stall_Suite, timeoutS: 5)]
class Stall{0}_Prices : SCR_AutotestCaseBase
{{
	[TestStep(TestStage.Main)]
	void Execute() {{ AssertTrue(Stall{0}.Price(3) == 6, "three cost six"); }}
}}
)",
                                   number, std::max(number - 1, 0), number % 5 == 4 ? "" : "Replication.BumpMe();"));
    }
}

void growth(benchmark::State& state, MakeInput input, const char* line)
{
    const auto measure = [&](int scale) {
        static std::map<std::pair<MakeInput, int>, Path> folders;
        const auto [folder, isNew] = folders.try_emplace({input, scale}, scratch(std::to_string(folders.size())));
        create_directories(folder->second);
        current_path(folder->second);
        if (isNew)
            input(scale);
        remove_all(scratch("cache"));
        std::filesystem::remove_all("out");
        return run(line);
    };
    while (state.KeepRunning()) {
        const Usage small = measure(1);
        reportGrowth(state, small, measure(10));
    }
}

using Lines = std::vector<std::pair<const char*, const char*>>;
using Inputs = std::vector<std::pair<const char*, MakeInput>>;

void addAll(std::string_view name, MakeInput input, const Lines& lines)
{
    for (const auto& [command, line] : lines)
        add(fmt::format("{}/{}", name, command).c_str(), 1, growth, input, line);
}

void addCommands()
{
    const Lines ofRecordings{{"info", "info run.wrec"},
                             {"export", "export run.wrec --fields body.position"},
                             {"events", "export run.wrec --events"},
                             {"find", "find run.wrec body.position.x>3"},
                             {"stats", "stats run.wrec length(body.position)"},
                             {"check", "check run.wrec"},
                             {"why", "why run.wrec --finding 1"},
                             {"diff", "diff run.wrec twin.wrec"},
                             {"repair", "repair run.wrec -o out.wrec"},
                             {"bundleFinding", "bundle run.wrec --finding 1 -o out.zip"},
                             {"bundleAll", "bundle run.wrec -o out.zip"},
                             {"screenshot", "screenshot run.wrec --finding 1 -o out.png"},
                             {"video", "video run.wrec --from 600 --to 629 --size 800x600 -o out.mp4"}};
    for (const auto& [name, input] : Inputs{{"LongLogs", longVillage}, {"WideLogs", wideVillage}}) {
        addAll(name, input, {{"import", importVillage}});
        addAll(name, input, ofRecordings);
    }
    for (const auto& [name, input] : Inputs{{"LongWalk", longWalk}, {"ManyWalkers", manyWalkers}}) {
        addAll(name, input,
               {{"run", "run walkers.toml -o out.wrec"},
                {"sweep", "sweep walkers.toml --vary seed=1..4:1 --measure apex=max:body.height"},
                {"hunt", "hunt walkers.toml --runs 10 -o out"},
                {"verify", "verify run.zip"}});
        addAll(name, input, ofRecordings);
    }
    addAll("Mod", mod,
           {{"lint", "lint mod"},
            {"test", "test mod"},
            {"scaffold", "scaffold mod Stall7"},
            {"instrument", "instrument mod -o out"},
            {"hunt", "hunt mod --class Stall4 -o out"}});
}

} // namespace

int main(int argc, char** argv)
{
    return runAll(argc, argv, addCommands);
}
