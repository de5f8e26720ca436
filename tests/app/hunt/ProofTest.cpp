// When verify may say "Fixed.", and what it makes of bundles from other versions.

#include "tests/support/Bundles.h"
#include "tests/support/Main.h"

#include <QTest>

namespace walkerscope::test::proofTest {

using namespace analysis;

namespace {

const Overrides hardened{"rules=hardened"};

Outcome against(const TestRun& faulty, const QByteArray& file, const QStringList& options = {})
{
    const TestFolder here;
    here.write("b.zip", zipOf(bundleOf(faulty)));
    here.write("new", file);
    return here.run(QStringList{"verify", "b.zip", "--fixed", "--against", "new"} + options);
}

/// Returns the bundle as a zip, with its findings.json changed.
QByteArray edited(Bundle bundle, const std::function<void(QJsonObject&)>& change)
{
    QJsonObject json = jsonIn(bundle, members::findings);
    change(json);
    bundle.members[members::findings] = QJsonDocument(json).toJson().toStdString();
    return zipOf(bundle);
}

/// A server and a client whose watches `ammo` and `heat` are replicated. The client's `ammo` is off by `error`.
TestRun gameWithAmmo(int error)
{
    TestRun take("duration = 8\nclient = [{name = 'c1'}]\nwalker = [{name = 'atlas'}]");
    take.asFromAGame().header.replicated = {"ammo", "heat"};
    take.alter("server", allTicks, [](State& state) { state.watches().add("ammo", 40).add("heat", 7); });
    take.alter("c1", allTicks, [&](State& state) { state.watches().add("ammo", 40 + error).add("heat", 7); });
    return take;
}

TestRun& withoutWatch(TestRun& take, const std::string& machine, const std::string& name)
{
    return take.alter(machine, allTicks, [&](State& state) { state.watches() = withValue(state.watches(), name, {}); });
}

} // namespace

#define VERIFY_OUTCOME(call, wantedStatus, part)                                                                       \
    do {                                                                                                               \
        const Outcome& outcome = call;                                                                                 \
        QVERIFY2(outcome.status == (wantedStatus) && (outcome.out + outcome.err).contains(part),                       \
                 qPrintable(QString::number(outcome.status) + ": " + outcome.out + outcome.err));                      \
    } while (false)

class ProofTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        QCOMPARE(m_here.run({"hunt", "jump-kind", "--runs", "5", "-o", "found"}).status, 1);
        m_found = m_here.read("found/jump-kind.zip");
    }

    void aFixHoldsIn200Variations()
    {
        const Outcome outcome = verify(m_found, {"--fixed", "--set", "rules=hardened", "--json"});
        QVERIFY2(outcome.status == 0, outcome.out);
        QCOMPARE_GT(outcome.json()["judged"].toObject()["jump-kind"].toInt(), 0);
        const QJsonObject variations = outcome.json()["variations"].toObject();
        QCOMPARE(variations["runs"].toInt(), 200);
        QCOMPARE_GT(variations["occasions"]["jump-kind"].toInt(), 100);
        QVERIFY(variations["failed"].isNull());
        VERIFY_OUTCOME(verify(m_found, {"--fixed", "--set", "rules=hardened", "--runs", "1"}), 0,
                       "of 1 variation. It never fired.\nFixed.\n");
    }

    void aFaultThatComesLaterIsNotFixed()
    {
        VERIFY_OUTCOME(
            verify(m_found, {"--fixed", "--runs", "0", "--set", "network.latency_ms=2500", "--set", "duration=10"}), 1,
            "still there: jump-kind");
    }

    void aFaultThatMovesToAnotherMachineIsNotFixed()
    {
        const auto elsewhere = [](BugReport& report) {
            report.verdict.findings.at(0).machine = "c9";
            report.verdict.findings.at(0).entity = "scout";
        };
        VERIFY_OUTCOME(verify(zipOf(bundleOf(TestRun("jump-kind"), elsewhere)), {"--fixed", "--runs", "0"}), 1,
                       "Not fixed.");
    }

    void aCheckWithoutItsOccasionProvesNothing()
    {
        const Outcome parked = verify(m_found, {"--fixed", "--set", "walker.atlas.parked=true"});
        VERIFY_OUTCOME(parked, 1, "cannot be judged");
        QCONTAINS(parked.out, "since the check was never exercised\nNot shown to be fixed.");
    }

    void aRunThatIsCutShortProvesNothing()
    {
        VERIFY_OUTCOME(verify(zipOf(bundleOf(TestRun("jump-kind"))),
                              {"--fixed", "--set", "rules=hardened", "--set", "duration=2"}),
                       1, "the run ends before the bundle's clip does");
    }

    void aFixThatOnlyMovesARaceFailsInAVariation()
    {
        const TestFolder here;
        here.write("b.zip", zipOf(bundleOf(TestRun("jump-skipped"))));
        const QStringList lucky{"verify", "b.zip", "--fixed", "--set", "network.snapshot_hz=20"};
        QCOMPARE(here.run(lucky + QStringList{"--runs", "0"}).status, 0);
        VERIFY_OUTCOME(here.run(lucky), 1, "Not fixed.");
        const QJsonObject variations = here.run(lucky + QStringList{"--json"}).json()["variations"].toObject();
        QCOMPARE(variations["failed"]["seed"], variations["runs"]);

        const Outcome repeated = here.run(variations["failed"]["repeat"].toString().split(' ').mid(1));
        VERIFY_OUTCOME(repeated, 1, "jump-skipped: in 1 run");
        QCOMPARE(here.run(lucky + QStringList{"--runs", QString::number(variations["runs"].toInt() - 1)}).status, 0);
    }

    void variationsWithoutAnOccasionAreNotCounted()
    {
        // A spectator that joins before the jump has nothing to replay.
        const Outcome outcome = verify(zipOf(bundleOf(TestRun("jump-replayed"))),
                                       {"--fixed", "--set", "rules=hardened", "--runs", "60", "--json"});
        const int occasions = outcome.json().value("variations")["occasions"]["jump-replayed"].toInt();
        QVERIFY2(outcome.status == 0 && occasions > 0 && occasions < 60, outcome.out);
    }

    void variationsOfARunThatWasStoppedEarlyEndSoonAfterIt()
    {
        TestRun take("jump-skipped", {"duration=100"});
        std::erase_if(take.frames, [](const Frame& frame) { return frame.tick > 600; });
        const QByteArray zip = zipOf(bundleOf(take));
        const QStringList lucky{"--fixed", "--set", "network.snapshot_hz=20"};
        VERIFY_OUTCOME(verify(zip, lucky), 1, "--set duration=40\n");
        VERIFY_OUTCOME(verify(zip, lucky + QStringList{"--set", "duration=50"}), 1, "--set duration=50\n");
    }

    void aUsersCheckCannotBeTalkedAway()
    {
        TestRun take(R"(duration = 2
            walker = [{name = "atlas"}]
            action = [{at = 0.5, do = "jump", walker = "atlas"}]
            expect = [{name = "thrifty", always = "jump.phase == ground"}])");
        VERIFY_OUTCOME(verify(zipOf(bundleOf(take)), {"--fixed", "--set", "expect.thrifty.always=jump.fuel >= 0"}), 1,
                       "still there: thrifty");
    }

    void aNewRecordingIsJudgedByTheSameRules()
    {
        const TestRun faulty = TestRun("jump-kind").asFromAGame();
        TestRun mended = TestRun("jump-kind", hardened).asFromAGame();
        VERIFY_OUTCOME(against(faulty, mended.file()), 0, "Fixed.");
        VERIFY_OUTCOME(against(faulty, zipOf(bundleOf(mended)), {"--json"}), 0, "\"against\"");
        VERIFY_OUTCOME(against(faulty, faulty.file()), 1, "Not fixed.");
        VERIFY_OUTCOME(against(faulty, TestRun("jump-kind", {"walker.atlas.parked=true"}).asFromAGame().file()), 1,
                       "cannot be judged");
        VERIFY_OUTCOME(against(faulty, zipOf(bundleOf(mended, [](BugReport& report) { report.ticks = {0, 200}; }))), 1,
                       "only a part of its run");
        VERIFY_OUTCOME(against(faulty, TestRun(mended).lose("c1", {280, 290}).file()), 3,
                       "new: ticks 280 to 290 of c1");
        std::erase_if(mended.frames, [](const Frame& frame) { return frame.role == Role::Client; });
        VERIFY_OUTCOME(against(faulty, mended.file()), 1, "the new recording has no client");
    }

    void aNewRecordingMustHaveTheFieldThatWasWrong()
    {
        const TestRun faulty = gameWithAmmo(1);
        VERIFY_OUTCOME(against(faulty, gameWithAmmo(0).file()), 0, "Fixed.");
        for (const char* machine : {"server", "c1"}) {
            TestRun silent = gameWithAmmo(1);
            VERIFY_OUTCOME(against(faulty, withoutWatch(silent, machine, "ammo").file()), 1,
                           "the new recording lacks ammo");
        }
        TestRun unlisted = gameWithAmmo(1);
        unlisted.header.replicated = {"heat"};
        VERIFY_OUTCOME(against(faulty, unlisted.file()), 1, "still there: desync");
    }

    void aNewRecordingIsJudgedByTheBundlesOwnChecks()
    {
        TestRun faulty = gameWithAmmo(1);
        faulty.header.replicated.clear();
        TestRun unchanged = faulty;
        faulty.header.expectations = {{"ammo-ok", Expectation::Mode::Always, "ammo <= 40"}};
        VERIFY_OUTCOME(against(faulty, unchanged.file()), 1, "still there: ammo-ok");
        VERIFY_OUTCOME(against(faulty, gameWithAmmo(0).file()), 0, "Fixed.");
        VERIFY_OUTCOME(against(faulty, withoutWatch(unchanged, "c1", "ammo").file()), 1, "cannot be judged: ammo-ok");
    }

    void flagsThatDoNotGoTogetherAreRefused()
    {
        VERIFY_OUTCOME(verify(m_found, {"--runs", "5"}), 2, "--runs needs --fixed");
        VERIFY_OUTCOME(verify(m_found, {"--against", "b.zip"}), 2, "--against needs --fixed");
        VERIFY_OUTCOME(verify(m_found, {"--fixed", "--against", "b.zip", "--set", "seed=2"}), 2, "simulates nothing");
        VERIFY_OUTCOME(verify(m_found, {"--fixed", "--against", "absent.wrec"}), 2, "absent.wrec");
        VERIFY_OUTCOME(verify(zipOf(bundleOf(gameWithAmmo(1))), {"--fixed"}), 2, "--against FILE");
    }

    void aCheckThatIsNewerThanTheBundleDoesNotContradictIt()
    {
        const Bundle bundle =
            bundleOf(TestRun("jump-kind"), [](BugReport& report) { report.verdict.findings.clear(); });
        VERIFY_OUTCOME(verify(zipOf(bundle)), 1, "Not reproduced.");
        const QByteArray older = edited(bundle, [](QJsonObject& json) { json["checks"] = QJsonArray{"desync"}; });
        VERIFY_OUTCOME(verify(older), 0, "not in the bundle: jump-kind");
        // The first version had this check, though it listed none.
        VERIFY_OUTCOME(verify(edited(bundle, [](QJsonObject& json) { json.remove("checks"); })), 1, "Not reproduced.");

        const TestFolder here;
        here.write("a.zip", older);
        QCOMPARE(here.run({"bundle", "a.zip", "-o", "b.zip", "--from", "10"}).status, 0);
        QCOMPARE(here.run({"verify", "b.zip"}).status, 0);
    }

    void theFirstVersionsFindingsMayBeDatedAndCountedOtherwise()
    {
        TestRun broken = gameWithAmmo(0);
        broken.alter("server", {100, 200}, [](State& state) { state.watches().add("a", NAN).add("b", NAN); });
        for (const TestRun& take : {TestRun("jump-kind"), broken}) {
            const Bundle bundle = bundleOf(take, [](BugReport& report) {
                report.verdict.findings.resize(1);
                report.verdict.findings[0].tick += 2;
                report.verdict.findings[0].message = "In other words.";
                report.verdict.findings.push_back(report.verdict.findings[0]);
            });
            QCOMPARE(verify(zipOf(bundle)).status, 1);
            VERIFY_OUTCOME(verify(edited(bundle, [](QJsonObject& json) { json.remove("checks"); })), 0, "found again");
        }
    }

private:
    TestFolder m_here;
    QByteArray m_found;
};

WALKERSCOPE_TEST(ProofTest)

} // namespace walkerscope::test::proofTest

#include "ProofTest.moc"
