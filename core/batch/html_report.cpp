#include "core/batch/report.h"
#include "core/batch/results_format.h"
#include "core/batch/svg_charts.h"
#include "core/batch/tables.h"

#include <fmt/format.h>

namespace nerve::batch {
namespace {

constexpr const char* style = R"(
:root { color-scheme: light dark; }
body { font: 15px/1.45 system-ui, sans-serif; max-width: 1180px; margin: 2em auto; padding: 0 1em; }
h1 { font-size: 1.5em; } h2 { font-size: 1.15em; margin-top: 1.8em; } p, figcaption span { opacity: .75; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; } .wide { overflow-x: auto; }
th, td { text-align: left; padding: .25em 1.4em .25em 0; border-bottom: 1px solid #8884; }
.charts { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(460px, 100%), 1fr)); gap: 1.5em 2.5em; }
figure { margin: 0; } svg { width: 100%; font-size: 12px; } svg text { pointer-events: none; }
.grid { stroke: #8884; } .whisker { stroke: currentColor; stroke-width: 1.5; }
)";

std::string tableOf(const Table& table) {
    std::string html = table.title.empty() ? "" : "<h2>" + escapeMarkup(table.title) + "</h2>\n";
    html += "<div class=\"wide\"><table>\n";
    for (const std::vector<std::string>& row : table.rows) {
        html += "<tr>";
        for (const std::string& cell : row)
            html += fmt::format("<{0}>{1}</{0}>", &row == table.rows.data() ? "th" : "td", escapeMarkup(cell));
        html += "</tr>\n";
    }
    return html + "</table></div>\n";
}

std::string figureOf(std::string_view title, std::string_view help, const std::string& svg) {
    return fmt::format("<figure><figcaption><b>{}</b> <span>{}</span></figcaption>\n{}</figure>\n", escapeMarkup(title),
                       escapeMarkup(help), svg);
}

// Those that have no unit of their own share one chart.
std::string chartsOfOnePoint(const Summary& summary) {
    const Outline& outline = summary.outline();
    const bool isPaired = outline.design == Design::comparison;
    std::vector<Bar> shares;
    std::string others;
    for (std::size_t i = 0; i < outline.metrics.size(); ++i) {
        const Metric& metric = outline.metrics[i];
        const Bar bar{metric.name, isPaired ? summary.difference(1, i) : summary.estimate(0, i)};
        if (metric.unit != Unit::number)
            shares.push_back(bar);
        else
            others += figureOf(metric.name, metric.help,
                               drawBars(isPaired ? std::vector<Bar>{{"A", summary.estimate(0, i)},
                                                                    {"B", summary.estimate(1, i)},
                                                                    {"B - A", bar.estimate}}
                                                 : std::vector{bar},
                                        metric.unit, false));
    }
    return (shares.empty()
                ? ""
                : figureOf(isPaired ? "B - A" : "Rates and shares", {}, drawBars(shares, Unit::share, isPaired))) +
           "<div>" + others + "</div>\n";
}

std::string chartOf(const Summary& summary, std::size_t metric) {
    constexpr std::size_t mostCurves = 4;
    constexpr std::size_t mostBars = 12;
    const Outline& outline = summary.outline();
    if (outline.design != Design::ranking)
        return outline.axes.size() > 1 && outline.axes[1].values.size() > mostCurves ? drawHeatMap(summary, metric)
                                                                                     : drawCurves(summary, metric);
    std::vector<Bar> bars;
    for (const std::size_t arm : summary.ranking(metric))
        if (bars.size() < mostBars)
            bars.push_back({describeStep(outline, arm), summary.difference(arm, metric)});
    return drawBars(bars, outline.metrics[metric].unit, true);
}

} // namespace

std::string writeHtml(const Summary& summary) {
    const Outline& outline = summary.outline();
    const std::string title = escapeMarkup(titleOf(outline));
    std::string html = fmt::format("<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"/>"
                                   "<meta name=\"viewport\" content=\"width=device-width\"/><title>{0}</title>\n"
                                   "<style>{1}</style></head><body>\n<h1>{0}</h1>\n<p>{2} of {3} runs, hash {4}. "
                                   "Bands and whiskers are 95% intervals.",
                                   title, style, summary.runs(), outline.size(), hexOf(summary.hash()));
    if (outline.design == Design::comparison || outline.design == Design::ranking)
        html += " A star marks a difference whose interval leaves out 0.";
    if (outline.design == Design::comparison)
        html += "<br/>" + escapeMarkup(outline.axes.back().values[0]) + "<br/>" +
                escapeMarkup(outline.axes.back().values[1]);
    html += "</p>\n<div class=\"charts\">\n";
    std::vector<std::size_t> metrics{outline.usualMetric()};
    for (std::size_t metric = 0; metric < outline.metrics.size(); ++metric)
        if (metric != metrics.front())
            metrics.push_back(metric);
    if (outline.axes.size() == (outline.design == Design::comparison ? 1 : 0))
        html += chartsOfOnePoint(summary);
    else
        for (const std::size_t metric : metrics)
            html += figureOf(outline.metrics[metric].name, outline.metrics[metric].help, chartOf(summary, metric));
    html += "</div>\n";
    if (const Table findings = findingsOf(summary); !findings.rows.empty())
        html += tableOf(findings);
    for (Table table : tablesOf(summary, metrics)) {
        table.title = table.title.empty() ? "Figures" : table.title;
        html += tableOf(table);
    }
    return html + "</body></html>\n";
}

} // namespace nerve::batch
