// Healthy runs, logged and spoiled as real logs are, get no finding. One fault that is planted in them is found.
// WALKERSCOPE_SEEDS=FIRST-LAST runs other seeds, and WALKERSCOPE_KEEP=FOLDER keeps the logs of those that fail.

#include "tests/recordings/import/MadeUpSession.h"
#include "tests/support/Main.h"
#include "tests/support/Program.h"

#include <QDir>
#include <QTest>

namespace walkerscope::test::spoiledLogsTest {

namespace {

QStringList findingsIn(const analysis::Verdict& verdict)
{
    QStringList lines;
    for (const analysis::Finding& finding : verdict.findings)
        lines << QString::fromStdString(finding.check + " at " + std::to_string(finding.tick) + ": " + finding.message);
    return lines;
}

void keep(const MadeUpSession& session, std::uint64_t seed)
{
    if (!qEnvironmentVariableIsSet("WALKERSCOPE_KEEP"))
        return;
    const QDir folder(qEnvironmentVariable("WALKERSCOPE_KEEP") + '/' + QString::number(seed));
    QVERIFY(folder.mkpath("."));
    auto files = session.logs;
    files["profile.toml"] = session.profile;
    for (const auto& [name, text] : files) {
        QFile file(folder.filePath(QString::fromStdString(name)));
        QVERIFY(file.open(QIODevice::WriteOnly));
        QCOMPARE_GE(file.write(text.data(), std::ssize(text)), 0);
    }
}

/// Returns the first hundred seeds, and those whose sessions have something rare.
std::vector<std::uint64_t> seedsFor(Game game, bool withFaults)
{
    const QStringList ends = qEnvironmentVariable("WALKERSCOPE_SEEDS", "1-100").split('-');
    std::vector<std::uint64_t> seeds;
    for (std::uint64_t seed = ends.first().toULongLong(); seed <= ends.last().toULongLong(); ++seed)
        seeds.push_back(seed);
    const auto add = [&seeds](std::initializer_list<std::uint64_t> rare) { seeds.insert(seeds.end(), rare); };
    if (game == Game::Walkers && withFaults) {
        add({30'210}); // A value that is far off, in a log whose samples make everything seem to lead.
    } else if (game == Game::Walkers) {
        add({30'148, 30'717}); // A short launch that fits another time better.
    } else if (withFaults) {
        add({20'046, 20'310, 21'266, 31'284}); // A clock that is off by less than a second.
        add({20'468, 21'214, 21'357});         // A clock that is seconds ahead, among values that repeat.
        add({20'080, 20'405});                 // A lost or repeated record within the fault.
    } else {
        add({20'213, 20'329, 20'524, 21'194, 31'126, 34'700, 37'672});         // A block that no late change shows.
        add({21'286, 21'406, 21'436, 31'493, 33'195, 58'343, 62'325, 63'503}); // A value that the server's log lacks.
        add({20'506, 21'425, 24'713, 25'983, 26'957, 26'976, 35'508});         // A request that waits on its way up.
        add({21'680, 27'244, 27'780});                                         // A log that has lost its first copies.
        add({22'114, 25'709, 36'733, 43'589, 52'302});                         // A launch that is hard to align.
    }
    return seeds;
}

/// Returns how often each check judged something, and as "note CHECK" how many notes it made.
std::map<std::string, int> tryAll(Game game, bool withFaults)
{
    std::map<std::string, int> judged;
    int failures = 0;
    for (const std::uint64_t seed : seedsFor(game, withFaults)) {
        const Fault fault = withFaults ? faultFor(game, seed) : Fault::None;
        const MadeUpSession session(game, seed, fault);
        std::vector<analysis::Verdict> verdicts(1);
        QStringList wrong(errorOf([&] { verdicts = session.verdicts(); }));
        wrong.removeAll("");
        for (const analysis::Verdict& verdict : verdicts) {
            wrong << findingsIn(verdict);
            for (const auto& [check, count] : verdict.judged)
                judged[check] += count > 0 ? 1 : 0;
            for (const analysis::Finding& note : verdict.notes)
                ++judged["note " + note.check];
        }
        const auto& last = verdicts.back().findings;
        // A wrong heading is right for a moment whenever the player turns around, and is then found again.
        const std::size_t most = fault == Fault::WrongHeading ? last.size() : 1;
        std::size_t found = 0;
        while (found < std::min(most, last.size()) && last[found].check == checkFor(fault) &&
               last[found].machine == "c1")
            wrong.removeOne(findingsIn(verdicts.back())[static_cast<qsizetype>(found++)]);
        if (withFaults && found == 0)
            wrong << QString("%1 was not found").arg(checkFor(fault));
        if (verdicts.size() != session.missions)
            wrong << QString("%1 missions, not %2").arg(verdicts.size()).arg(session.missions);
        if (!wrong.empty()) {
            qWarning().noquote() << "seed" << seed << '(' + session.description + ")\n  " + wrong.join("\n  ");
            keep(session, seed);
            ++failures;
        }
    }
    if (failures > 0)
        QTest::qFail(qPrintable(QString("%1 sessions were misjudged").arg(failures)), __FILE__, __LINE__);
    return judged;
}

} // namespace

class SpoiledLogsTest : public QObject {
    Q_OBJECT

private slots:
    void aHealthySessionGetsNoFinding()
    {
        auto judged = tryAll(Game::Walkers, false);
        // Having no findings proves nothing unless the checks were exercised.
        for (const char* check : {"desync", "body-drift", "owner-conflict", "copy-lingers", "copy-doubled", "jump-kind",
                                  "jump-skipped", "non-finite", "collapse-side", "mounts-stale"})
            QVERIFY2(judged[check] > 0 || qEnvironmentVariableIsSet("WALKERSCOPE_SEEDS"), check);
    }

    void aPlantedFaultIsFoundAndNothingElse() { QVERIFY(!tryAll(Game::Walkers, true).empty()); }

    void aHealthySessionOnBadLinksGetsNoFinding()
    {
        auto judged = tryAll(Game::Arena, false);
        for (const char* check :
             {"desync", "body-drift", "copy-lingers", "copy-missing", "note link-stall", "note prediction-corrected"})
            QVERIFY2(judged[check] > 0 || qEnvironmentVariableIsSet("WALKERSCOPE_SEEDS"), check);
    }

    void aPlantedFaultIsFoundOnBadLinks() { QVERIFY(!tryAll(Game::Arena, true).empty()); }
};

WALKERSCOPE_TEST(SpoiledLogsTest)

} // namespace walkerscope::test::spoiledLogsTest

#include "SpoiledLogsTest.moc"
