// The protos' JSON forms, which need no code at run time. A field at its default is absent.
export type * from "../../generated/frameproof/v1/checks_pb";
export type * from "../../generated/frameproof/v1/geometry_pb";
export type * from "../../generated/frameproof/v1/history_pb";
export type * from "../../generated/frameproof/v1/requests_pb";
export type * from "../../generated/frameproof/v1/scene_pb";
export type * from "../../generated/frameproof/v1/suite_pb";
export type * from "../../generated/frameproof/v1/view_pb";
