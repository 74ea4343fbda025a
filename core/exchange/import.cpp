#include "core/exchange/import.h"

#include "core/exchange/btcpp/convert.h"

namespace nerve {

Checked<Imported> importFile(const std::string& path) {
    Checked<Imported> result;
    try {
        const btcpp::Document document = btcpp::readDocument(path, result.diagnostics);
        result.value = Imported{btcpp::convert(document, result.diagnostics), document.nodes, document.files};
    } catch (const btcpp::Refusal& refusal) {
        result.diagnostics.error(refusal.place, refusal.cause);
    }
    result.diagnostics.setFile(path);
    return result;
}

} // namespace nerve
