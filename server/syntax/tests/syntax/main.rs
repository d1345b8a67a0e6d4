mod assumptions;
mod definitions;
mod headers;
mod properties;
mod salvage;
mod slices;
