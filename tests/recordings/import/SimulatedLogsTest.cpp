// Simulated runs, written out as a game would log them, must lead to the findings of the runs themselves.

#include "recordings/store/Queries.h"
#include "tests/support/Main.h"
#include "tests/support/Program.h"

#include <QJsonArray>
#include <QTest>
#include <QTime>

namespace walkerscope::test::simulatedLogsTest {

namespace {

/// How much trouble a game's author has taken.
struct LogStyle {
    bool thorough;  ///< Logs ids, causes and net.snapshotTick. Otherwise it also leaves out what has not changed.
    int clockError; ///< Milliseconds by which clients misjudge the server's time.
};

/// The checks that use events and persistent states, which 20 samples a second cannot miss.
const QStringList visibleInLogs{"jump-replayed", "jump-skipped",  "jump-kind",    "swap-replayed",    "collapse-late",
                                "collapse-side", "loadout-spill", "mounts-stale", "weapon-scan-early"};

QString printed(const Value& value)
{
    if (typeOf(value) == FieldType::Single || typeOf(value) == FieldType::Real)
        return QString::number(toAxis(bitsOf(value), typeOf(value)), 'g', 6);
    const QString text = QString::fromStdString(toText(value));
    return typeOf(value) == FieldType::Text ? '"' + text + '"' : text;
}

/// Writes one machine's log.
class Game {
public:
    Game(const Recording& recording, MachineId machine, LogStyle manner)
        : m_recording(recording), m_machine(machine), m_manner(manner)
    {
    }

    QByteArray log()
    {
        for (FrameCursor cursor(m_recording, m_machine, allTicks); cursor.frame(); cursor.advance()) {
            const Frame& frame = *cursor.frame();
            m_time = (frame.tick * 1000 + 30) / 60 + (frame.role == Role::Server ? 0 : m_manner.clockError);
            if (m_time < 0)
                continue;
            for (const Event& event : frame.events)
                printEvent(event);
            // Each machine samples at a moment of its own.
            if ((frame.tick + m_machine) % 3 == 0) {
                printState(noEntity, frame.state);
                for (const Entity& walker : frame.entities)
                    printState(walker.id, walker.state);
            }
            if (frame.tick % 50 == 7)
                printLine("NETWORK      : ping 41 ms");
            if (frame.tick % 400 == 101)
                printLine(" SCRIPT    (E): The crate has no lid\r\n\r\nClass: 'Crate'\r\nCrate.c:12 Function Open");
        }
        return m_log;
    }

private:
    void printLine(const QString& text)
    {
        m_log += (QTime(23, 59, 55).addMSecs(m_time).toString("hh:mm:ss.zzz ") + text + "\r\n").toUtf8();
    }

    void printRecord(EntityId walker, const QString& pairs)
    {
        QString text = QString(" SCRIPT       : @WK1 t=%1 seq=%2 m=").arg(m_time).arg(++m_sequence) +
                       printed(m_recording.machines()[m_machine].name);
        if (walker != noEntity)
            text += " w=" + printed(m_recording.entityName(walker));
        printLine(text + pairs);
    }

    void printEvent(const Event& event)
    {
        QString pairs = QString::fromStdString(" ev=" + event.kind);
        if (m_manner.thorough)
            pairs += " id=" + QString::number(event.id.counter);
        if (m_manner.thorough && event.cause)
            pairs += " cause=" + printed(event.cause.text());
        for (const auto& [name, value] : event.values)
            pairs += QString::fromStdString(' ' + name + '=') + printed(value);
        printRecord(event.entity, pairs);
        if (event.kind == "stream.out")
            m_lastPrinted.erase(event.entity);
    }

    void printState(EntityId walker, const State& state)
    {
        QString pairs;
        for (const BuiltinField& field : builtinFields()) {
            const auto value = state.value(field.info);
            if (!value || (!m_manner.thorough && field.info.id == fields::net::snapshotTick.id))
                continue;
            const QString text = printed(*value);
            if (std::exchange(m_lastPrinted[walker][field.info.id], text) != text || m_manner.thorough)
                pairs += QString::fromStdString(' ' + field.info.name + '=') + text;
            if (pairs.size() > 700)
                printRecord(walker, std::exchange(pairs, {}));
        }
        printRecord(walker, pairs);
    }

    const Recording& m_recording;
    MachineId m_machine;
    LogStyle m_manner;
    int m_time = 0;
    int m_sequence = 0;
    std::map<EntityId, std::map<FieldId, QString>> m_lastPrinted;
    QByteArray m_log;
};

QByteArray profileOf(const Header& header)
{
    QString text = "allowed_lag = 0.5\n[tuning]\n";
    for (const TuningValue& value : header.tuning) {
        if (value.numbers.size() == 1)
            text += QString::fromStdString(value.key + " = " + toText(value.numbers[0]) + '\n');
    }
    for (const Module& module : header.modules) {
        text += QString("[[module]]\nid = '%1'\nclass = '%2'\nindex = %3\nweight_t = %4\nswap_s = %5\n")
                    .arg(module.id.c_str(), moduleClassNames[static_cast<int>(module.moduleClass)])
                    .arg(module.index)
                    .arg(module.weight)
                    .arg(module.swapTime);
    }
    return text.toUtf8();
}

struct Found {
    QString check;
    QString where;
    int tick;
    QString message;
};

QList<Found> findingsOf(const TestFolder& space, const QString& file)
{
    const Outcome checked = space.run({"check", file, "--json"});
    if (checked.status != 0 && checked.status != 1)
        QTest::qFail(qPrintable("check failed: " + checked.err), __FILE__, __LINE__);
    QList<Found> findings;
    for (const QJsonValue finding : checked.json()["findings"].toArray()) {
        findings.append({finding["check"].toString(),
                         finding["machine"].toString() + ' ' + finding["walker"].toString(), finding["tick"].toInt(),
                         finding["message"].toString()});
    }
    return findings;
}

/// Pairs each finding with one of the other list, and describes those that are left over.
QString unmatched(const QList<Found>& findings, QList<Found> others)
{
    QString left;
    for (const Found& found : findings) {
        const auto match = std::ranges::find_if(others, [&](const Found& other) {
            return other.check == found.check && other.where == found.where && std::abs(other.tick - found.tick) <= 6;
        });
        if (match == others.end())
            left += QString("%1 at %2: %3\n").arg(found.check).arg(found.tick).arg(found.message);
        else
            others.erase(match);
    }
    return left;
}

} // namespace

class SimulatedLogsTest : public QObject {
    Q_OBJECT

private slots:
    void logsGiveTheSameFindingsAndNoOthers_data()
    {
        QTest::addColumn<QStringList>("scenario");
        for (const QString& name :
             visibleInLogs + QStringList{"tour", "double-tap", "field-swap", "late-joiners", "shield-hits"})
            QTest::newRow(qPrintable(name)) << QStringList{name};
        QTest::newRow("tour, hardened, on a bad line") << QStringList{
            "tour", "--set", "rules=hardened", "--set", "network.latency_ms=150", "--set", "network.loss=0.1"};
    }
    void logsGiveTheSameFindingsAndNoOthers()
    {
        QFETCH(QStringList, scenario);
        const TestFolder space;
        QCOMPARE(space.run(QStringList{"run", "-o", "simulated.wrec"} + scenario).status, 0);
        const Recording simulated(openFile(space.path("simulated.wrec").toStdString()), "simulated");
        space.write("profile.toml", profileOf(simulated.header()));
        const QList<Found> real = findingsOf(space, "simulated.wrec");
        QList<Found> due = real;
        due.removeIf([](const Found& found) { return !visibleInLogs.contains(found.check); });
        if (visibleInLogs.contains(scenario[0]))
            QCOMPARE_GT(std::ranges::count(due, scenario[0], &Found::check), 0);

        for (const LogStyle manner : {LogStyle{true, 0}, LogStyle{false, 35}, LogStyle{false, -35}}) {
            QStringList arguments{"import", "-o", "logged.wrec", "--profile", "profile.toml"};
            for (const MachineId machine : simulated.machineOrder()) {
                arguments << QString("%1.log").arg(machine);
                space.write(arguments.last(), Game(simulated, machine, manner).log());
            }
            const Outcome imported = space.run(arguments);
            QVERIFY2(imported.status == 0 && imported.err.isEmpty(), qPrintable(imported.err));
            const QList<Found> logged = findingsOf(space, "logged.wrec");
            const QString missed = unmatched(due, logged);
            const QString invented = unmatched(logged, real);
            QVERIFY2(
                missed.isEmpty() && invented.isEmpty(),
                qPrintable(
                    QString("clock error %1\nmissed:\n%2false:\n%3").arg(manner.clockError).arg(missed, invented)));
        }
    }

    void theExampleLogsLeadFromTheWrongJumpToTheServersLine()
    {
        const TestFolder space;
        const QString folder = WALKERSCOPE_SOURCE_DIR "/packaging/examples/enforce/";
        QCOMPARE(space
                     .run({"import", folder + "server.log", folder + "client.log", "--profile", folder + "profile.toml",
                           "-o", "a.wrec"})
                     .status,
                 0);
        const QJsonObject verdict = space.run({"check", "a.wrec", "--json"}).json();
        QCOMPARE(verdict["findings"].toArray().size(), 1);
        const QJsonValue finding = verdict["findings"][0];
        QCOMPARE(finding["check"], "jump-kind");
        const QJsonArray notRun = verdict["notRun"].toArray();
        QVERIFY(std::any_of(notRun.begin(), notRun.end(),
                            [](const QJsonValue& entry) { return entry["check"] == "collapse-side"; }));
        const QJsonValue first =
            space.run({"why", "a.wrec", finding["event"].toString(), "--json"}).json().value("chain")[0];
        QCOMPARE(first["kind"], "jump.accepted");
        QCOMPARE(first["log.line"], 4);
    }
};

WALKERSCOPE_TEST(SimulatedLogsTest)

} // namespace walkerscope::test::simulatedLogsTest

#include "SimulatedLogsTest.moc"
