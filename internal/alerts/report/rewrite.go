package report

import (
	"maps"
	"reflect"
	"slices"
)

// rewriteStrings visits every string in a fixed order, and copies each list and map on the way.
// It uses reflection so that a field which is added to a report later cannot be forgotten.
func rewriteStrings(v reflect.Value, field string, rewrite func(field, s string) string) {
	switch v.Kind() {
	case reflect.String:
		v.SetString(rewrite(field, v.String()))
	case reflect.Struct:
		for i := range v.NumField() {
			if f := v.Type().Field(i); f.IsExported() {
				rewriteStrings(v.Field(i), f.Name, rewrite)
			}
		}
	case reflect.Pointer:
		if !v.IsNil() {
			clone := reflect.New(v.Type().Elem())
			clone.Elem().Set(v.Elem())
			v.Set(clone)
			rewriteStrings(clone.Elem(), field, rewrite)
		}
	case reflect.Slice:
		if v.Len() > 0 {
			v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		}
		for i := range v.Len() {
			rewriteStrings(v.Index(i), field, rewrite)
		}
	case reflect.Map:
		if m, ok := v.Interface().(map[string]string); ok {
			m = maps.Clone(m)
			for _, key := range slices.Sorted(maps.Keys(m)) {
				m[key] = rewrite(field, m[key])
			}
			v.Set(reflect.ValueOf(m))
		}
	}
}
