// Options, and the job that carries them.
#include "binding.hpp"
#include "cycles/units.hpp"
#include "job.hpp"

namespace cycles::python {

void bind_jobs(nb::module_& module) {
  nb::class_<Options>(module, "Options")
      .def(nb::init<>())
      .def_rw("rules", &Options::rules)
      .def_rw("winner_only", &Options::winner_only)
      .def_rw("method", &Options::method)
      .def_rw("backend", &Options::backend)
      .def_rw("threads", &Options::threads)
      .def_rw("memory", &Options::memory)
      .def_rw("gpu_memory", &Options::gpu_memory)
      .def_rw("force", &Options::force)
      .def_rw("workdir", &Options::workdir)
      .def_rw("keep", &Options::keep)
      .def_rw("save_every", &Options::save_every)
      .def_rw("time_limit", &Options::time_limit)
      .def_rw("store", &Options::store);

  nb::class_<Job::Status>(module, "Status")
      .def_ro("what", &Job::Status::what)
      .def_ro("done", &Job::Status::done)
      .def_ro("total", &Job::Status::total);

  nb::class_<Job>(module, "Job")
      .def(nb::init<Options>())
      .def_ro("options", &Job::options)
      .def("stop", &Job::stop)
      .def("status", &Job::status)
      .def("take_notes", &Job::take_notes);

  module.def("parse_bytes", parse_bytes);
  module.def("parse_seconds", parse_seconds);
  module.def("format_seconds", format_seconds);
}

}  // namespace cycles::python
