// Text files as people save them, through the program's decoder and through that of the installed library.

#include "protocol/codec/toml/Profile.h"
#include "recordings/import/LineReader.h"
#include "recordings/text/TextDecoder.h"
#include "tests/support/Main.h"
#include "tests/support/Program.h"

#include <QDir>
#include <QStringEncoder>
#include <QTest>

namespace walkerscope::test::textTest {

namespace {

/// Returns the text as an editor saves it, in the encoding and with the line ending of the test's current row.
QByteArray saved(const QString& text)
{
    QFETCH_GLOBAL(int, encoding);
    QFETCH_GLOBAL(QString, ending);
    QStringEncoder encoder(static_cast<QStringConverter::Encoding>(encoding), QStringConverter::Flag::WriteBom);
    return encoder(QString(text).replace("\n", ending));
}

/// A file that a game is still writing.
struct GrowingFile : Storage {
    std::uint64_t size() const override { return bytes.size(); }
    Bytes read(std::uint64_t offset, std::size_t length) const override { return bytes.substr(offset, length); }

    Bytes bytes;
};

} // namespace

class TextTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<int>("encoding");
        QTest::addColumn<QString>("ending");
        QTest::newRow("UTF-8 with a mark") << int{QStringConverter::Utf8} << "\n";
        QTest::newRow("UTF-8 with a mark, CR") << int{QStringConverter::Utf8} << "\r";
        QTest::newRow("UTF-16, CRLF") << int{QStringConverter::Utf16LE} << "\r\n";
        QTest::newRow("UTF-16, big-endian") << int{QStringConverter::Utf16BE} << "\n";
    }

    void aWholeFileBecomesUtf8WithLineFeeds()
    {
        const char* text = "Zoë\n\n巨人 🦿\n";
        QCOMPARE(QByteArray::fromStdString(decodeText(saved(text).toStdString())), text);
    }

    void aLogThatGrowsByteByByteGivesWholeLines()
    {
        const auto file = std::make_shared<GrowingFile>();
        logs::LineReader reader(file);
        QStringList lines;
        for (const char byte : saved("Zoë\n\n巨人 🦿\nlast\n")) {
            file->bytes += byte;
            while (const auto line = reader.next())
                lines << QString("%1 %2").arg(line->number).arg(QString::fromUtf8(QByteArrayView(line->text)));
        }
        QCOMPARE(lines, QStringList({"1 Zoë", "2 ", "3 巨人 🦿", "4 last"}));
        QVERIFY(!reader.takeRest());
    }

    void aProfileAndItsTerrainReadTheSame()
    {
        // The padding puts the heights past the first block that is read.
        const QString grid =
            "ncols 2\nnrows 2\nxllcenter 0\nyllcenter 0\ncellsize 10\n" + QString(70'000, ' ') + "3 4\n1 2\n";
        const TestFolder folder;
        folder.write("profile.toml", saved("name = 'Zoë 🦿'\nterrain = 'höhe.asc'\n"));
        folder.write("höhe.asc", saved(grid));
        const Profile profile = readProfile(folder.path("profile.toml").toStdString());
        QCOMPARE(QString::fromStdString(profile.given.title), "Zoë 🦿");
        QCOMPARE(profile.given.terrain.heights, std::vector<float>({1, 2, 3, 4}));
    }

    void aScenarioAndItsScriptRunTheSame()
    {
        const QString scenario = "duration = 1\n[script]\nmods = ['Mod']\n[[entity]]\nname = 'Tür'\nclass = 'Door'\n";
        const QString script = "class Door : GenericEntity\n{\n    [RplProp()]\n    string m_sSign = \"Zoë 🦿\";\n}\n";
        const auto exported = [&](QByteArray (*save)(const QString&)) {
            const TestFolder folder;
            QDir().mkpath(folder.path("Mod"));
            folder.write("door.toml", save(scenario));
            folder.write("Mod/Door.c", save(script));
            const Outcome run = folder.run({"run", "door.toml", "-o", "door.wrec"});
            return run.status == 0 ? QString(folder.run({"export", "door.wrec"}).out) : run.err;
        };
        const QString clean = exported([](const QString& text) { return text.toUtf8(); });
        QCONTAINS(clean, "Zoë 🦿");
        QCOMPARE(exported(saved), clean);
    }
};

WALKERSCOPE_TEST(TextTest)

} // namespace walkerscope::test::textTest

#include "TextTest.moc"
