#pragma once

#include "app/reports/BundleMaker.h"
#include "inspector/analysis/checks/CheckRunner.h"
#include "tests/support/Program.h"
#include "tests/support/TestRun.h"

#include <QJsonDocument>

namespace walkerscope::test {

inline Bundle bundleOf(const TestRun& take, const std::function<void(BugReport&)>& choose = [](BugReport&) {})
{
    const auto recording = take.recording();
    BugReport report = draftReport(*recording, std::nullopt, analysis::judge(*recording));
    choose(report);
    return makeBundle(*recording, report);
}

inline QByteArray zipOf(const Bundle& bundle)
{
    Bytes bytes;
    writeBundle(bundle, *sinkInto(bytes));
    return QByteArray::fromStdString(bytes);
}

inline Bundle unzipped(const QByteArray& zip)
{
    return readBundle(*storageOf(zip.toStdString()), "bundle");
}

/// Returns the compressed data of a page's replay as it is after inflating, so that its texts can be searched.
inline QByteArray replayDataIn(const QByteArray& html)
{
    const QByteArray opening = "id=\"replay\">";
    const qsizetype begin = html.indexOf(opening) + opening.size();
    if (begin < opening.size())
        throw Error("the page has no replay");
    // Qt wants a guess of the length first.
    const QByteArray guess("\0\x10\0\0", 4);
    return qUncompress(guess + QByteArray::fromBase64(html.mid(begin, html.indexOf('<', begin) - begin)));
}

inline QJsonObject jsonIn(const Bundle& bundle, const char* member)
{
    return QJsonDocument::fromJson(QByteArray::fromStdString(bundle.members.at(member))).object();
}

inline Outcome verify(const QByteArray& zip, const QStringList& options = {})
{
    const TestFolder here;
    here.write("b.zip", zip);
    return here.run(QStringList{"verify", "b.zip"} + options);
}

} // namespace walkerscope::test
