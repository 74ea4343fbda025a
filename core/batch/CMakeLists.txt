find_package(TBB REQUIRED)
find_package(NLopt REQUIRED)
find_package(Boost REQUIRED)

nerve_library(nerve_batch USES nerve_debug nerve_lab PRIVATE fmt::fmt TBB::tbb NLopt::nlopt Boost::headers)
