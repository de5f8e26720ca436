// Hunts and sweeps in parts, each a process of its own.

#include "tests/support/Main.h"
#include "tests/support/ScriptRun.h"

#include <QDir>
#include <QStringEncoder>
#include <QTest>

namespace walkerscope::test::shardsTest {

namespace {

const QStringList sweep{
    "sweep",     "double-tap",           "--vary",    "tuning.jump.jet_up=12,14.5",  "--vary", "name==a,\"b,c\"",
    "--measure", "apex=max:body.height", "--measure", "none=max:hull.points * 0 / 0"};

QStringList inShard(const QStringList& command, int number, int count)
{
    return command + QStringList{"--shard", QString("%1/%2").arg(number).arg(count)};
}

} // namespace

class ShardsTest : public QObject {
    Q_OBJECT

private slots:
    void mergedHuntsAreOneHunt_data()
    {
        QTest::addColumn<QStringList>("hunt");
        QTest::newRow("drawn scenarios") << QStringList{"hunt", "--runs", "10", "--seed", "5"};
        QTest::newRow("scripts") << QStringList{"hunt", "till.toml", "--runs", "7"};
        QTest::newRow("fewer runs than shards")
            << QStringList{"hunt", "jump-kind", "--runs", "2", "--set", "rules=hardened"};
    }

    void mergedHuntsAreOneHunt()
    {
        QFETCH(const QStringList, hunt);
        const TestFolder here;
        writeTill(here);
        std::vector<std::unique_ptr<QProcess>> shards;
        for (const int number : {1, 2, 3})
            shards.push_back(here.start(inShard(hunt, number, 3) + QStringList{"-o", QString::number(number)}));
        for (const auto& shard : shards)
            QCOMPARE_LE(finish(*shard).status, 1);
        for (const QStringList& format : {QStringList(), QStringList{"--json"}}) {
            const Outcome whole = here.run(hunt + format + QStringList{"-o", "whole"});
            const Outcome merged = here.run(QStringList{"merge", "3", "1", "2", "-o", "merged"} + format);
            QCOMPARE(merged.status, whole.status);
            QCOMPARE(QString(merged.out).replace("merged", "whole"), QString(whole.out));
        }
        const QDir whole(here.path("whole"));
        QCOMPARE(QDir(here.path("merged")).entryList(), whole.entryList());
        for (const QString& name : whole.entryList({"*.toml"}))
            QCOMPARE(here.read("merged/" + name), here.read("whole/" + name));
    }

    void mergedSweepsAreOneSweep()
    {
        const TestFolder here;
        for (const int number : {1, 2, 3})
            here.write(QString::number(number), here.run(inShard(sweep, number, 3)).out);
        // As Windows PowerShell saves what a program prints.
        here.write("2", QStringEncoder(QStringEncoder::Utf16LE,
                                       QStringEncoder::Flag::WriteBom)(QString(here.read("2")).replace("\n", "\r\n")));
        for (const QStringList& format : {QStringList(), QStringList{"--json"}, QStringList{"--format", "csv"}}) {
            const Outcome whole = here.run(sweep + format);
            const Outcome merged = here.run(QStringList{"merge", "2", "3", "1"} + format);
            QVERIFY2(whole.status == 0 && whole.out.contains("14.5"), qPrintable(whole.err));
            QCOMPARE(merged.out, whole.out);
            QCOMPARE(merged.err, whole.err);
        }
    }

    void onlyAllShardsOfOneJobAreMerged()
    {
        const TestFolder here;
        here.write("1", here.run(inShard(sweep, 1, 3)).out);
        here.write("other", here.run(inShard(sweep, 2, 3) + QStringList{"--set", "seed=4"}).out);
        here.write("cut", here.read("1").first(200));
        for (const auto& [shards, cause] : {std::pair("1", "missing: 2, 3"),
                                            {"1 1", "both shard 1"},
                                            {"1 other", "differ in \"--set\""},
                                            {"cut", "cut is not a shard file"}}) {
            const Outcome merged = here.run(("merge " + QString(shards)).split(' '));
            QCOMPARE(merged.status, 2);
            QCONTAINS(merged.err, cause);
        }
        for (const char* shard : {"0/2", "3/2", "1", "a/b"})
            QCONTAINS(here.run(sweep + QStringList{"--shard", shard}).err, "must be like 2/8");
    }
};

WALKERSCOPE_TEST(ShardsTest)

} // namespace walkerscope::test::shardsTest

#include "ShardsTest.moc"
