// Clips, the bundle's container, and the sample files of each format version.

#include "recordings/bundle/Bundle.h"
#include "recordings/bundle/Clip.h"
#include "tests/recordings/Faults.h"
#include "tests/recordings/MadeUpRun.h"
#include "tests/recordings/Zip.h"
#include "tests/support/Main.h"
#include "tests/support/Program.h"

#include <QDir>
#include <QTest>

namespace walkerscope::test::bundleFormatTest {

namespace {

Bytes clipOf(const Bytes& file, TickRange range)
{
    Bytes clip;
    writeClip(Recording(storageOf(file), "whole"), range, sinkInto(clip));
    return clip;
}

Bytes packed(const Bundle& bundle)
{
    Bytes zip;
    writeBundle(bundle, *sinkInto(zip));
    return zip;
}

Bundle read(const Bytes& zip)
{
    return readBundle(*storageOf(zip), "b.zip");
}

Bytes manifestOf(const std::string& members, int version = 1)
{
    return R"({"format": "walkerscope-bundle", "version": )" + std::to_string(version) + R"(, "members": )" + members +
           '}';
}

/// The XXH3 of no bytes.
const std::string ofEmpty = R"({"xxh3": "2d06800538d394c2"})";

} // namespace

class BundleFormatTest : public QObject {
    Q_OBJECT

    Bytes m_run = recordingOf(madeUpRun({0, 999}));

private slots:
    void onlyItsOwnerMayWriteToAnUnpackedMember()
    {
        const TestFolder folder;
        folder.write("b.zip",
                     QByteArray::fromStdString(packed({.members = {{members::clip, m_run}, {members::report, "#"}}})));
        const std::unique_ptr<zip_t, decltype(&zip_discard)> zip(
            zip_open(qPrintable(folder.path("b.zip")), ZIP_RDONLY, nullptr), zip_discard);
        for (int member = 0; member < 3; ++member) {
            zip_uint8_t system = 0;
            zip_uint32_t attributes = 0;
            QCOMPARE(zip_file_get_external_attributes(zip.get(), member, 0, &system, &attributes), 0);
            QCOMPARE(system, ZIP_OPSYS_UNIX);
            QCOMPARE(attributes >> 16, 0100644);
        }
    }

    void aBundleZippedAgainWithBackslashesOpens()
    {
        const Bundle bundle = read(zipOf({{"bug\\", ""},
                                          {"bug\\manifest.json", manifestOf(R"({"report.md": )" + ofEmpty + '}')},
                                          {"bug\\report.md", ""}}));
        QVERIFY(bundle.faults.empty() && bundle.member(members::report));
    }

    void aClipIsWholeByItself()
    {
        const Recording clip(storageOf(clipOf(m_run, {500, 600})), "clip", Recording::Validation::WholeFile);
        QVERIFY(clip.complete());
        QVERIFY(framesOf(clip) == madeUpRun({500, 600}));
        Header header = madeUpHeader();
        header.firstTick = 500;
        header.startedAt += 8333;
        QVERIFY(clip.wholeHeader() == header);
    }

    void aClipKeepsTheCausesAndLatestEventsFromBefore()
    {
        const Bytes once = clipOf(m_run, {501, 600});
        for (const Bytes& bytes : {once, clipOf(once, {501, 510}), clipOf(once, allTicks)}) {
            const Recording clip(storageOf(bytes), "clip");
            const Event flash = readEvents(clip, {501, 501}).at(0);
            const Event hit = clip.event(flash.cause).value();
            QVERIFY(std::vector({clip.event(hit.cause).value(), hit}) == madeUpFrame("server", 500).events);
            QVERIFY(lastEvent(clip, 0, 1, EventKind::named("hit"), 505) == hit);
            // No instrument or check looks back for this kind.
            QVERIFY(!lastEvent(clip, 1, 1, EventKind::named("flash"), 500));
            QVERIFY(!clip.event({"server", 2}));
        }
    }

    void aClipStartsWithASlowMachinesHeldValuesAndKeepsGaps()
    {
        Bytes bytes;
        Writer writer(sinkInto(bytes), {});
        for (const Tick tick : {21, 30, 90})
            writer.add(madeUpFrame("c1", tick));
        writer.addGap("c1", Role::Client, {{31, 89}});
        writer.finish();
        const Recording clip(storageOf(clipOf(bytes, {25, 50})), "clip");
        QVERIFY(clip.frameAt(0, 25)->entities == madeUpFrame("c1", 21).entities);
        QVERIFY(clip.frameAt(0, 25)->events.empty());
        QVERIFY(clip.gaps() == std::vector<TickRange>({{31, 50}}));
    }

    void comesBackTheSame()
    {
        const Bundle written{"Sturz „links“", "<b>\n", "1.2", {{members::clip, m_run}, {members::report, ""}}};
        const Bundle bundle = read(packed(written));
        QCOMPARE(bundle.title, written.title);
        QCOMPARE(bundle.note, written.note);
        QCOMPARE(bundle.build, written.build);
        QVERIFY(bundle.members == written.members && bundle.faults.empty());
    }

    void namesAChangedOrMissingMember()
    {
        const Bundle bundle =
            read(zipOf({{"again/manifest.json",
                         manifestOf("{\"a\": " + ofEmpty + ", \"b\": " + ofEmpty + ", \"c\": " + ofEmpty + '}')},
                        {"again/a", ""},
                        {"again/b", "changed"},
                        {"../unlisted", "x"}}));
        QVERIFY(bundle.faults == std::vector<std::string>({"\"b\" has been changed", "\"c\" is missing"}));
        QCOMPARE(bundle.members.size(), 2);
    }

    void aDamagedClipStillGivesItsWholeChunks()
    {
        const TestFolder folder;
        const Bytes zip = packed({.members = {{members::clip, m_run}}});
        const std::size_t place = zip.find(recordingMagic) + recordsOf(m_run, RecordKind::Chunk).at(0).offset + 100;
        writeFileWhole(folder.path("b.zip").toStdString(), withFlippedByte(zip, place));
        const Document document = openDocument(folder.path("b.zip").toStdString(), Recording::Validation::WholeFile);
        QVERIFY(document.bundle->faults == std::vector<std::string>{"\"clip.wrec\" is damaged"});
        QVERIFY(document.recording->gaps() == std::vector<TickRange>({{0, 63}}));
        QVERIFY(framesOf(*document.recording, {64, maxTick}) == madeUpRun({64, 999}));
    }

    void saysWhyAZipIsNoBundle()
    {
        const auto refusal = [](const Bytes& zip) { return errorOf([&] { read(zip); }); };
        const auto withManifest = [&](const Bytes& text) { return refusal(zipOf({{members::manifest, text}})); };
        QVERIFY(refusal(zipOf({{"a.txt", "a"}})).contains("not a Walkerscope bundle: manifest.json is missing"));
        QVERIFY(withManifest("{").contains("manifest.json is damaged"));
        QVERIFY(withManifest(manifestOf("{}", 2)).contains("bundle version 2, newer than"));
        QVERIFY(withManifest(Bytes(100'000, '[')).contains("too many parts"));

        std::vector<std::pair<std::string, Bytes>> crowd;
        while (crowd.size() <= limits::bundleMembers)
            crowd.emplace_back(std::to_string(crowd.size()), "");
        QVERIFY(refusal(zipOf(crowd)).contains("257 members, over the limit"));
    }

    void aBundleCutAnywhereIsRefused()
    {
        const Bytes zip = packed({.members = {{members::report, "# Report\n"}}});
        for (std::size_t size = 0; size < zip.size(); ++size)
            QVERIFY_THROWS_EXCEPTION(Error, read(zip.substr(0, size)));
    }

    void failingAnyWriteLeavesTheOldFileAndNoOther()
    {
        const TestFolder folder;
        const Path path = folder.path("b.zip").toStdString();
        folder.write("b.zip", "old");
        const Bundle bundle{.members = {{members::clip, m_run + m_run + m_run + m_run}}};
        int successes = 0;
        const auto write = [&] {
            FailingSink sink(createFileWhole(path), successes);
            writeBundle(bundle, sink);
        };
        for (QString error; !(error = errorOf(write)).isEmpty(); ++successes) {
            QCOMPARE(error, "the disk is full");
            QCOMPARE(folder.read("b.zip"), "old");
            QCOMPARE(QDir(folder.path("")).entryList(QDir::Files | QDir::Hidden), {"b.zip"});
        }
        QCOMPARE_GE(successes, 3);
        QVERIFY(readBundle(*openFile(path), "b.zip").members == bundle.members);
    }

    void theSampleRecordingOfVersion1Opens()
    {
        const Document document =
            openDocument(WALKERSCOPE_SOURCE_DIR "/recordings/samples/version-1.wrec", Recording::Validation::WholeFile);
        const Recording& recording = *document.recording;
        QVERIFY(recording.wholeHeader() == madeUpHeader());
        QVERIFY(recording.index().finished);
        QCOMPARE(recording.index().damagedBytes, 0);
        QVERIFY(recording.gaps() == std::vector<TickRange>({{1300, 1309}}));
        QVERIFY(framesOf(recording) == madeUpRun({0, 1299}));
        const Summary firstNode =
            readStretches(recording, {0, 1, fields::body::position[0].id}, allTicks, 64).at(1).summary;
        QCOMPARE(fromBits<float>(firstNode.min), -2.0F);
        QCOMPARE(fromBits<float>(firstNode.max), 127.0F / 64 * 127 / 64 - 3);
    }

    void theSampleBundleOfVersion1Opens()
    {
        const Document document =
            openDocument(WALKERSCOPE_SOURCE_DIR "/recordings/samples/version-1.zip", Recording::Validation::WholeFile);
        const Bundle& bundle = document.bundle.value();
        QCOMPARE(bundle.title, "Sample");
        QCOMPARE(bundle.note, "Ticks 501 to 600");
        QCOMPARE(bundle.build, "1");
        QVERIFY(bundle.faults.empty() && document.recording->complete());
        QCOMPARE(*bundle.member(members::report), "# Sample\n");
        QVERIFY(framesOf(*document.recording) == madeUpRun({501, 600}));
        QVERIFY(document.recording->event({"server", 52}) == madeUpFrame("server", 500).events[1]);
    }
};

WALKERSCOPE_TEST(BundleFormatTest)

} // namespace walkerscope::test::bundleFormatTest

#include "BundleFormatTest.moc"
