package geom

// Rotated returns v turned by the angle of the unit vector by.
func (v Vec) Rotated(by Vec) Vec { return Vec{v.X*by.X - v.Y*by.Y, v.X*by.Y + v.Y*by.X} }
