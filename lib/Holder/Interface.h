// What the plugin and occ-remarks-holder, which keeps a device job's message
// for the host job, agree on. This header needs nothing but the C library.

#ifndef OCC_HOLDER_INTERFACE_H
#define OCC_HOLDER_INTERFACE_H

#include <cstdint>
#include <sys/socket.h>
#include <unistd.h>

namespace occ::holder {

/// Message to Ready are the file descriptors that a holder starts with. The
/// first three hold a HolderOrder's Message, Otherwise and Job (empty for
/// none). The holder writes a byte to Ready when it can serve on Listener.
enum Inherited {
  Message = 3,
  Otherwise,
  WorkerInput,
  Listener,
  Ready,
  InheritedEnd
};

/// The header of the holder's answer. The message follows, then the worker's
/// output, then the worker's errors.
struct Answer {
  uint64_t MessageBytes, OutputBytes, ErrorBytes;
  /// If HasRun, Status is the worker's exit status, or minus its fatal signal.
  int32_t Status;
  int32_t HasRun;
};

/// Whether the peer runs as this user. Anyone on the machine can connect to a
/// socket that has no file, or take its name first.
inline bool isOwnUser(int Socket) {
  ucred Peer = {};
  socklen_t Size = sizeof(Peer);
  return getsockopt(Socket, SOL_SOCKET, SO_PEERCRED, &Peer, &Size) == 0 &&
         Peer.uid == geteuid();
}

} // namespace occ::holder

#endif
