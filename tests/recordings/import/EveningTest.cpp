#include "protocol/base/Error.h"
#include "protocol/base/ShortText.h"
#include "protocol/base/Text.h"
#include "protocol/codec/log/Literal.h"
#include "protocol/codec/log/Pairs.h"
#include "protocol/codec/log/PlayerNames.h"
#include "tests/support/Evening.h"
#include "tests/support/Main.h"
#include "tests/support/Program.h"

#include <QJsonArray>
#include <QTest>

#include <random>

namespace walkerscope::test::eveningTest {

class EveningTest : public QObject {
    Q_OBJECT

private slots:
    void aFullServerIsHealthy()
    {
        const TestFolder folder;
        const Outcome imported = folder.run(writeEvening(folder, {.seconds = 60}));
        QVERIFY2(imported.status == 0 && imported.err.isEmpty(), qPrintable(imported.err));
        QCOMPARE(folder.run({"info", "evening.wrec", "--json"}).json()["machines"].toArray().size(), 65);
        const Outcome checked = folder.run({"check", "evening.wrec", "--require", "desync,copy-lingers"});
        QVERIFY2(checked.status == 0, checked.out + checked.err.toUtf8());
    }

    void anyNumberOfThreadsGivesTheSameFile()
    {
        const TestFolder folder;
        // Identities are numbered in the order of the logs, of which a later one meets most of them sooner.
        const QStringList command =
            writeEvening(folder, {.clients = 12, .seconds = 200}, [](const QString&, QByteArray& log) {
                log.replace("w=player", "w=7656119800000000").replace("w=grenade", "w=10.0.0.1/grenade");
            });
        QCOMPARE(folder.run(command + QStringList{"--threads", "1"}).status, 0);
        const QByteArray alone = folder.read("evening.wrec");
        QCONTAINS(folder.run({"export", "evening.wrec", "--machine", "c9", "--from", "6000", "--to", "6000"}).out,
                  "[identity-");
        for (const char* threads : {"2", "13"}) {
            QCOMPARE(folder.run(command + QStringList{"--threads", threads}).status, 0);
            QVERIFY(folder.read("evening.wrec") == alone);
        }
    }

    /// Without room for what the first pass has parsed, the second parses again.
    void aFullTemporaryFolderChangesNothing()
    {
        std::string log;
        for (int step = 0; step < 6000; ++step) {
            const auto head = fmt::format("10:00:00.{:03} SCRIPT : @WK2 t={} seq=", step % 1000, step * 20);
            log += fmt::format("{}{} m=server w=a kind=car parent=b body.position=({}, -{}.5) jump.phase=1 tag=\"x "
                               "{}\" hp={} heat=1e{} on=true\n",
                               head, 3 * step, step, step, step % 3, -step, step % 9);
            log += fmt::format("{}{} w=b ev=hit id={} cause=c1:{} at=<1, 2, {}> by=\"é\" hard=false\n", head,
                               3 * step + 1, step + 1, step + 7, step);
            log += fmt::format("{}{} w=a draw=box at=<{}, 0, 0> size=<1, 2, 3> rotation=<0, 0, 0, 1> color=red text=t "
                               "layer=l local=true for=40\n",
                               head, 3 * step + 2, step);
        }
        const TestFolder folder;
        folder.write("s.log", QByteArray::fromStdString(log));
        QCOMPARE(folder.run({"import", "s.log", "-o", "kept.wrec"}).status, 0);
        const QByteArray usual = qgetenv("TMPDIR");
        const auto restore = qScopeGuard([&] { usual.isEmpty() ? qunsetenv("TMPDIR") : qputenv("TMPDIR", usual); });
        qputenv("TMPDIR", folder.path("missing").toUtf8());
        QCOMPARE(folder.run({"import", "s.log", "-o", "parsed.wrec"}).status, 0);
        QVERIFY(folder.read("kept.wrec") == folder.read("parsed.wrec"));
    }

    void everyByteOfAShortTextCounts()
    {
        for (std::size_t size = 0; size < 40; ++size) {
            const std::string text(size, 'a');
            QVERIFY(sameText(text, std::string(text)) && !sameText(text, text + 'a'));
            QCOMPARE(logs::wordOf(text).size(), size);
            for (std::size_t at = 0; at < size; ++at) {
                for (const char other : {'b', ' ', '\t', '\x01', '\xA0'}) {
                    std::string changed = text;
                    changed[at] = other;
                    QVERIFY(!sameText(text, changed) && quickHash(text) != quickHash(changed));
                    QCOMPARE(logs::wordOf(changed).size(), other == ' ' || other == '\t' ? at : size);
                    for (std::string old : {text, text + 'a', std::string()}) {
                        overwrite(old, changed);
                        QCOMPARE(old, changed);
                    }
                }
            }
        }
    }

    void aPlayersNameIsFoundAnywhereInARecord()
    {
        for (std::size_t before = 0; before < 20; ++before) {
            for (std::size_t after = 0; after < 20; ++after) {
                for (const char* key : {"nick", "playerName", "PLAYERNAME"}) {
                    const std::string line =
                        "@WK1" + std::string(before + 1, ' ') + key + "=Al" + std::string(after, ' ');
                    QCOMPARE(logs::playerNamesIn(line), std::vector<std::string_view>{"Al"});
                }
            }
        }
    }

    void aVectorsPartsAreReadAsSingleNumbersAre()
    {
        for (const std::string part : {"-1.5", " 2 ", "1e3", "+4", "5.", ".5", "1.#INF", "0.12345678901234567"}) {
            const std::string text = QString("<%1,%1>").arg(part.c_str()).toStdString();
            const logs::VectorParts parts = logs::partsOf({"at", text});
            QCOMPARE(parts.count, 2);
            for (std::size_t index = 0; index < parts.count; ++index) {
                QCOMPARE(parts.texts[index], trimmed(part));
                QCOMPARE(parts.numbers[index], logs::readReal(trimmed(part)).value());
            }
        }
        for (const char* text : {"<1>", "<1,>", "<,1>", "<1 2,3>", "<1x,2>", "<-,2>", "<1,2,3,4,5>"})
            QVERIFY_THROWS_EXCEPTION(Error, logs::partsOf({"at", text}));
    }

    void shortDecimalsAreReadExactly()
    {
        std::mt19937_64 random(1);
        for (int count = 0; count < 100'000; ++count) {
            std::string text = std::to_string(random() >> random() % 64);
            text.insert(random() % (text.size() + 1), ".");
            text.insert(0, random() % 2, '-');
            QCOMPARE(toBits(logs::readReal(text).value()), toBits(parseNumber<double>(text).value()));
        }
    }

    void anyNumberOfThreadsGivesTheSameAnswers_data()
    {
        QTest::addColumn<QByteArray>("from");
        QTest::addColumn<QByteArray>("to");
        QTest::addColumn<bool>("isDamaged");
        QTest::addColumn<int>("status");
        QTest::newRow("healthy") << QByteArray("health=") << QByteArray("health=") << false << 0;
        QTest::newRow("wrong values") << QByteArray("health=9") << QByteArray("health=19") << false << 1;
        QTest::newRow("lingering copies") << QByteArray("ev=stream.out") << QByteArray("x=1") << false << 0;
        QTest::newRow("damage") << QByteArray("health=") << QByteArray("health=") << true << 3;
    }
    void anyNumberOfThreadsGivesTheSameAnswers()
    {
        QFETCH(QByteArray, from);
        QFETCH(QByteArray, to);
        QFETCH(bool, isDamaged);
        QFETCH(int, status);
        const TestFolder folder;
        const auto alter = [&](const QString& machine, QByteArray& log) {
            if (machine == "c2" || machine == "c7")
                log.replace(from, to);
        };
        QCOMPARE(folder.run(writeEvening(folder, {.clients = 12, .seconds = 200}, alter)).status, 0);
        if (QByteArray file = folder.read("evening.wrec"); isDamaged)
            folder.write("evening.wrec", file.replace(file.size() / 2, 4000, QByteArray(4000, 'x')));
        folder.write("own.toml", "[[expect]]\nname = 'hurt'\neventually = 'health < 95'\n");
        const QStringList check{"check", "evening.wrec", "--json", "--expect", "own.toml"};
        QCOMPARE(folder.run(check).status, status);
        for (const QStringList& command : {check, {"find", "evening.wrec", "health < 95"}}) {
            folder.forgetVerdicts();
            const Outcome alone = folder.run(command + QStringList{"--threads", "1"});
            QCOMPARE_GT(alone.out.size(), 1000);
            for (const char* threads : {"2", "20"}) {
                folder.forgetVerdicts();
                const Outcome shared = folder.run(command + QStringList{"--threads", threads});
                QCOMPARE(std::tie(shared.status, shared.out, shared.err), std::tie(alone.status, alone.out, alone.err));
            }
        }
    }

    void aLogWithEndlessKeysIsKeptUpToTheLimit()
    {
        const TestFolder folder;
        std::string log;
        for (int line = 0; line < 502; ++line) {
            log += fmt::format("@WK1 t={} m=server ev=e", line * 20);
            for (int key = 0; key < 497; ++key)
                log += fmt::format(" k{}=1", line * 497 + key);
            log += '\n';
        }
        log += "@WK1 t=10100 m=server ev=e";
        for (int key = 0; key < 300; ++key)
            log += fmt::format(" a{}=1", key);
        log += "\n@WK1 t=10200 m=server ev=e";
        for (int key = 0; key < 300; ++key)
            log += fmt::format(" b{}=1", key);
        folder.write("a.log", QByteArray::fromStdString(log + "\n@WK1 t=10300 m=server ev=e k1=2\n"));
        const Outcome imported = folder.run({"import", "a.log", "-o", "a.wrec"});
        QCOMPARE(imported.status, 3);
        QCONTAINS(imported.err, "a.log:504: cannot add the key b203: a log is limited to 250000 different keys");
        QCOMPARE(folder.run({"export", "a.wrec", "--events", "--from", "600"}).rows().last()["k1"], 2);
    }
};

WALKERSCOPE_TEST(EveningTest)

} // namespace walkerscope::test::eveningTest

#include "EveningTest.moc"
