// The example mod and the scenarios in pinned/ give the states and events that they gave when they were pinned. After a
// deliberate change, WALKERSCOPE_PIN=1 writes the pins anew.

#include "tests/support/Main.h"
#include "tests/support/Program.h"

#include <QCryptographicHash>
#include <QDir>

namespace walkerscope::test::pinnedScriptsTest {

class PinnedScriptsTest : public QObject {
    Q_OBJECT

private slots:
    void everyRunIsAsPinned()
    {
        QFileInfoList scenarios = QDir(WALKERSCOPE_SOURCE_DIR "/tests/sim/scripted/pinned").entryInfoList({"*.toml"});
        scenarios << QFileInfo(WALKERSCOPE_SOURCE_DIR "/packaging/examples/walker-mod/walker.toml");
        const TestFolder folder;
        QStringList lines;
        for (const QFileInfo& scenario : scenarios) {
            QCOMPARE_NE(folder.run({"run", scenario.filePath(), "-o", "run.wrec"}).status, 2);
            const QByteArray rows =
                folder.run({"export", "run.wrec"}).out + folder.run({"export", "run.wrec", "--events"}).out;
            lines << QCryptographicHash::hash(rows, QCryptographicHash::Sha1).toHex().left(16) + ' ' +
                         scenario.baseName();
        }
        QFile pins(WALKERSCOPE_SOURCE_DIR "/tests/sim/pins/scripts.txt");
        if (qEnvironmentVariableIsSet("WALKERSCOPE_PIN") && pins.open(QFile::WriteOnly)) {
            pins.write(lines.join('\n').toUtf8() + '\n');
            pins.close();
        }
        QVERIFY(pins.open(QFile::ReadOnly | QFile::Text));
        QCOMPARE(lines, QString(pins.readAll()).trimmed().split('\n'));
    }
};

WALKERSCOPE_TEST(PinnedScriptsTest)

} // namespace walkerscope::test::pinnedScriptsTest

#include "PinnedScriptsTest.moc"
