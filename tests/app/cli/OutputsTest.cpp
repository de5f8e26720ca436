// What the commands may replace, what they leave behind, and the form of what they write.

#include "recordings/store/NaturalOrder.h"
#include "tests/recordings/MadeUpRun.h"
#include "tests/recordings/Zip.h"
#include "tests/support/Main.h"
#include "tests/support/Program.h"

#include <QDir>
#include <QJsonArray>
#include <QTest>
#include <QXmlStreamReader>

namespace walkerscope::test::outputsTest {

namespace {

QStringList hiddenFiles(const TestFolder& folder)
{
    return QDir(folder.path(".")).entryList({".walkerscope-*"}, QDir::Files | QDir::Hidden);
}

} // namespace

class OutputsTest : public QObject {
    Q_OBJECT

    std::unique_ptr<TestFolder> m_folder;

    Outcome run(const QString& command) const { return m_folder->run(command.split(' ')); }

private slots:
    void init()
    {
        m_folder = std::make_unique<TestFolder>();
        QVERIFY(
            QFile::copy(WALKERSCOPE_SOURCE_DIR "/packaging/examples/enforce/server.log", m_folder->path("server.log")));
        QVERIFY(
            QFile::copy(WALKERSCOPE_SOURCE_DIR "/packaging/examples/enforce/client.log", m_folder->path("client.log")));
        QVERIFY(QFile::copy(WALKERSCOPE_SOURCE_DIR "/recordings/samples/version-1.zip", m_folder->path("bug.zip")));
        m_folder->write("my.toml", "duration = 0.1\n[[walker]]\nname = 'atlas'\n");
        m_folder->write("jump-kind.zip", QByteArray::fromStdString(zipOf({{"holiday.jpg", "sun"}})));
        QCOMPARE(run("run my.toml -o a.wrec").status, 0);
        m_folder->write("b.wrec", m_folder->read("a.wrec"));
    }

    void onlyForceReplacesAnInputOrAnotherKind_data()
    {
        QTest::addColumn<QString>("victim");
        QTest::newRow("import -o client.log server.log") << "client.log";
        QTest::newRow("import server.log -o ./server.log") << "server.log";
        QTest::newRow("run my.toml -o my.toml") << "my.toml";
        QTest::newRow("run my.toml -o bug.zip") << "bug.zip";
        QTest::newRow("repair a.wrec -o server.log") << "server.log";
        QTest::newRow("bundle a.wrec -o b.wrec") << "b.wrec";
        QTest::newRow("bundle a.wrec -o jump-kind.zip") << "jump-kind.zip";
        QTest::newRow("bundle bug.zip -o bug.zip") << "bug.zip";
        QTest::newRow("export a.wrec -o a.wrec") << "a.wrec";
        QTest::newRow("export -o b.wrec a.wrec") << "b.wrec";
        QTest::newRow("check --junit b.wrec a.wrec") << "b.wrec";
        QTest::newRow("check --junit bug.zip a.wrec") << "bug.zip";
        QTest::newRow("check a.wrec --expect my.toml --junit my.toml") << "my.toml";
    }

    void onlyForceReplacesAnInputOrAnotherKind()
    {
        QFETCH(QString, victim);
        const QByteArray before = m_folder->read(victim);
        const Outcome refused = run(QTest::currentDataTag());
        QCOMPARE(refused.status, 2);
        QCONTAINS(refused.err, victim + " would replace");
        QCONTAINS(refused.err, "--force");
        QCOMPARE(m_folder->read(victim), before);

        const Outcome forced = run(QTest::currentDataTag() + QString(" --force"));
        QVERIFY2(forced.status != 2 && m_folder->read(victim) != before, qPrintable(forced.err));
    }

    void aHuntTakesAFreeName()
    {
        const QByteArray before = m_folder->read("jump-kind.zip");
        QCONTAINS(run("hunt jump-kind --runs 5 -o .").out, "jump-kind-2.zip");
        QCOMPARE(m_folder->read("jump-kind.zip"), before);
    }

    void recordSparesAnotherKind()
    {
        const auto [server, address] = m_folder->serve({"my.toml"});
        const QByteArray before = m_folder->read("server.log");
        QCOMPARE(run("record -o server.log " + address).status, 2);
        QCOMPARE(m_folder->read("server.log"), before);
        QCOMPARE(run("record --force -o server.log " + address).status, 0);
        QCOMPARE(run("info server.log").status, 0);
    }

    void itsOwnKindAnEmptyFileAndADeviceNeedNoForce()
    {
        m_folder->write("empty", "");
        m_folder->write("cut.wrec", m_folder->read("a.wrec").left(5));
        QCOMPARE(run("run my.toml -o " + QProcess::nullDevice()).status, 0);
        QCOMPARE(run("export a.wrec -o " + QProcess::nullDevice()).status, 0);
        for (const char* command : {"run my.toml -o b.wrec", "run my.toml -o empty", "run my.toml -o cut.wrec",
                                    "bundle a.wrec -o bug.zip", "export a.wrec -o rows", "export a.wrec -o rows"})
            QVERIFY2(run(command).status == 0, command);
    }

    void evenForceNeverEmptiesAnInputBeforeItIsRead()
    {
        SKIP_ON_WINDOWS("symbolic links");
        QVERIFY(QFile::link("a.wrec", m_folder->path("link")));
        QCONTAINS(run("repair a.wrec -o link").err, "would replace the input");
        QCOMPARE(run("repair a.wrec -o link --force").status, 0);
        QCOMPARE(run("repair a.wrec -o a.wrec --force").status, 0);
        QCOMPARE(m_folder->read("a.wrec"), m_folder->read("b.wrec"));
    }

    void aFileThatIsNotWholeYetHasNoName()
    {
        SKIP_ON_WINDOWS("files without a name");
        const auto sink = createFileWhole(m_folder->path("new").toStdString());
        sink->append("half");
        QCOMPARE(hiddenFiles(*m_folder), QStringList());
        sink->close();
        QCOMPARE(m_folder->read("new"), "half");
        QCOMPARE(QFile::permissions(m_folder->path("new")), QFile::permissions(m_folder->path("my.toml")));
    }

    void theNextWriteRemovesThePartsOfTheDead()
    {
        const auto [server, address] = m_folder->serve({"my.toml"});
        const QString dead = QString(".walkerscope-%1-").arg(server->processId());
        sendSignal(*server, Signal::Kill);
        finish(*server);
        QStringList spared{QString(".walkerscope-%1-1.part").arg(QCoreApplication::applicationPid()), dead + "1.txt",
                           dead + "locked.part"};
        const auto elsewhere = createFile(m_folder->path(spared[2]).toStdString());
        for (const QString& name : {spared[0], spared[1], dead + "1.part", dead + "AbCdEf.part"})
            m_folder->write(name, "half");

        QCOMPARE(run("export a.wrec -o rows").status, 0);
        spared.sort();
        QCOMPARE(hiddenFiles(*m_folder), spared);
    }

    void machinesSortByTheirNumbers()
    {
        const std::vector<std::string> sorted{
            "c", "c01", "c1", "c1a", "c2", "c2-9", "c2-10", "c10", "c100", "c99999999999999999999999", "d1"};
        for (std::size_t a = 0; a < sorted.size(); ++a) {
            for (std::size_t b = 0; b < sorted.size(); ++b)
                QVERIFY2(naturallyBefore(sorted[a], sorted[b]) == (a < b), (sorted[a] + ' ' + sorted[b]).c_str());
        }

        QCOMPARE(run("run my.toml -o a.wrec --set client=[{name='c10'},{name='c100'},{name='c2'},{name='c1'}]").status,
                 0);
        const QJsonArray order{"server", "c1", "c2", "c10", "c100"};
        QCOMPARE(run("info a.wrec --json").json()["machines"].toArray(), order);
        QJsonArray exported;
        for (const QJsonObject& row : run("export a.wrec --to 0").rows())
            exported << row["machine"];
        QCOMPARE(exported, order);
    }

    void junitIsWellFormedWhateverTheNames()
    {
        m_folder->write("odd.toml",
                        "[[expect]]\nname = \"a\\uFFFF\\uFFFE\\uFDD0\\U0001FFFF\\u0085<\\u00E9\\U0001F600\"\nalways = "
                        "'jump.fuel < 0'\n");
        QCOMPARE(run("check a.wrec --expect odd.toml --junit out.xml").status, 1);
        QStringList names;
        QXmlStreamReader xml(m_folder->read("out.xml"));
        while (!xml.atEnd()) {
            if (xml.readNext() == QXmlStreamReader::StartElement &&
                (xml.name() == u"testcase" || xml.name() == u"testsuite")) {
                QVERIFY(xml.attributes().hasAttribute("time"));
                names << xml.attributes().value("name").toString();
            }
        }
        QVERIFY2(!xml.hasError(), qPrintable(xml.errorString()));
        QVERIFY(names.contains("a\uFFFD\uFFFD\uFFFD\uFFFD <\u00E9\U0001F600"));
    }
};

WALKERSCOPE_TEST(OutputsTest)

} // namespace walkerscope::test::outputsTest

#include "OutputsTest.moc"
